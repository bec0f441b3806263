import base64
import zipfile

from asgiref.sync import async_to_sync
from django.conf import settings
from support.command import firsthand
from web.harness.cast import PASSWORD, client_for, make_participant, make_staff, make_study

ADDRESS = "/account/backup/"


def status_for(person, password=PASSWORD):
    return client_for(person).post(ADDRESS, {"password": password}).status_code


@async_to_sync
async def content_of(response):
    return b"".join([piece async for piece in response.streaming_content])


def test_whoever_set_the_server_up_downloads_a_backup_that_restores(
    transactional_db, study, organiser, tmp_path
):
    make_participant(study, consenting=True)
    make_study(is_demo=True)
    file = tmp_path / "backup.zip"
    file.write_bytes(content_of(client_for(organiser).post(ADDRESS, {"password": PASSWORD})))
    with zipfile.ZipFile(file) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    key = settings.MASTER_KEY
    assert not any(form in everything for form in (key, key.hex().encode(), base64.b64encode(key)))
    assert study.exports.get().by == organiser
    done = firsthand(
        "restore", file, "--data", tmp_path / "new", "--key", settings.JOURNAL_FILE.with_name("master.key")
    )
    assert done.returncode == 0 and "shut" not in done.stdout, done.stdout + done.stderr


def test_nobody_else_gets_one(study, organiser, facilitator):
    assert "not your current password" in client_for(organiser).post(ADDRESS, {"password": "wrong"}).text
    invited = make_staff("omar", study, "organiser"), facilitator, make_staff("vera", study, "overseer")
    assert [status_for(each) for each in invited] == [403] * 3
    make_staff("oscar", make_study("mental-health"), "organiser")
    assert status_for(organiser) == 403
    assert "firsthand backup" in client_for(organiser).get(ADDRESS).text
    assert not study.exports.exists()
