import io
import zipfile

import pytest
from asgiref.sync import async_to_sync
from django.conf import settings
from support.command import firsthand
from web.harness.cast import PASSWORD, client_for, make_participant, make_staff, make_study

from firsthand.errors import BadInput
from firsthand.web.server.backups import archive
from firsthand.web.server.folder import write_key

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
    assert not zipfile.is_zipfile(file) and b"complaint" not in file.read_bytes()
    assert study.exports.get().by == organiser

    def restore(key):
        done = firsthand("restore", file, "--data", tmp_path / "new", "--key", key)
        return done.returncode, " ".join((done.stdout + done.stderr).split())

    write_key(tmp_path / "other.key", bytes(32))
    status, said = restore(tmp_path / "other.key")
    assert status == 2 and "another master key" in said
    status, said = restore(settings.JOURNAL_FILE.with_name("master.key"))
    assert status == 0 and "shut" not in said, said


def test_a_backup_of_several_pieces_comes_back_whole_or_not_at_all(tmp_path):
    plain, key, file = bytes(range(256)) * 10_000, bytes(32), tmp_path / "sealed"
    heading, first, second, last = archive.sealed(io.BytesIO(plain), key)
    file.write_bytes(heading + first + second + last)
    with archive.unsealed(file, lambda: key) as copy:
        assert copy.read_bytes() == plain
    for damaged in (second + first + last, first + second + last[:5]):
        file.write_bytes(heading + damaged)
        with pytest.raises(BadInput, match="damaged"), archive.unsealed(file, lambda: key):
            pass


def test_nobody_else_gets_one(study, organiser, facilitator):
    assert "not your current password" in client_for(organiser).post(ADDRESS, {"password": "wrong"}).text
    invited = make_staff("omar", study, "organiser"), facilitator, make_staff("vera", study, "overseer")
    assert [status_for(each) for each in invited] == [403] * 3
    make_staff("oscar", make_study("mental-health"), "organiser")
    assert status_for(organiser) == 403
    assert "firsthand backup" in client_for(organiser).get(ADDRESS).text
    assert not study.exports.exists()
