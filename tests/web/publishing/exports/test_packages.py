"""Large exports, which the server keeps for a while."""

import pytest
from web.harness import cast
from web.harness.exports import downloader, marked_person, rows_in
from web.harness.jobs import drain

from firsthand.errors import BadInput
from firsthand.web.core import clock
from firsthand.web.publishing.exports import packages, writing
from firsthand.web.publishing.exports.models import Package
from firsthand.web.studies import consent
from firsthand.web.studies.jobs import files
from firsthand.web.studies.jobs.models import File, Job, Piece
from firsthand.web.studies.privacy.erasure import withdraw


@pytest.fixture
def sora(study):
    return marked_person(study, "SORA")


@pytest.fixture
def ask(study, organiser, monkeypatch):
    monkeypatch.setattr(packages, "LARGE", 0)
    return downloader(study, organiser)


@pytest.fixture
def fetch(study, organiser):
    def fetch(user=organiser, within=study, **data):
        url = f"/studies/{within.public_id}/data/prepared/{Package.objects.get().public_id}/"
        return cast.client_for(user).post(url, data)

    return fetch


def test_a_large_export_is_made_once_by_a_job_and_logged_at_each_download(study, organiser, sora, ask, fetch):
    assert [ask("messages").status_code for _ in range(2)] == [302, 302]
    assert Job.objects.filter(task__contains="export").count() == 1 and fetch().status_code == 302
    drain()
    assert not study.exports.exists() and b"SORA" not in bytes(Piece.objects.get().content)
    assert [row["prompt"] for _ in range(2) for row in rows_in(fetch().content)] == ["SORA-prompt"] * 2
    assert list(study.exports.values_list("by", "what", "rows")) == [(organiser.pk, "messages", 1)] * 2
    assert study.events.filter(kind="export").count() == 2
    fetch(delete="")
    assert not File.objects.exists()


def test_another_studys_organiser_cannot_fetch_it(sora, ask, fetch, outsider, other_study):
    ask("messages")
    drain()
    assert fetch(outsider).status_code == fetch(outsider, other_study).status_code == 404


def test_pay_and_contact_details_are_never_stored(sora, ask):
    assert ask("pay").status_code == ask("contacts").status_code == 200 and not Package.objects.exists()


CHANGES = {
    "withdrawal": withdraw,
    "consent": lambda person: consent.record(person, {"publication": False}),
    "quote": lambda person: cast.client_for(person).post(
        "/me/quotes/", {"was_approved": person.attempt.public_id}
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_of_mind_deletes_the_stored_file_at_once(sora, ask, fetch, change):
    ask("messages")
    drain()
    assert File.objects.exists()
    CHANGES[change](sora)
    assert not Piece.objects.exists() and fetch().status_code == 302


@pytest.mark.parametrize(("module", "step"), [(writing, "make"), (files, "store")])
def test_a_withdrawal_while_it_is_being_made_leaves_no_file(sora, ask, monkeypatch, module, step):
    original = getattr(module, step)

    def then_withdraw(*arguments):
        result = original(*arguments)
        withdraw(sora)
        return result

    monkeypatch.setattr(module, step, then_withdraw)
    ask("messages")
    drain()
    assert not File.objects.exists() and Package.objects.get().state == "outdated"


@pytest.mark.parametrize("noticed_by", ["download", "sweep"])
def test_a_permission_that_goes_without_a_word_is_noticed_too(sora, ask, fetch, noticed_by):
    ask("reflections")
    drain()
    sora.shared_reflections.all().delete()
    packages.sweep() if noticed_by == "sweep" else fetch()
    assert not File.objects.exists() and not sora.study.exports.exists()


def test_a_newcomer_leaves_it_be_and_a_day_ends_it(study, sora, ask, fetch):
    ask("attempts")
    drain()
    marked_person(study, "NEW")
    packages.sweep()
    assert len(rows_in(fetch().content)) == 1
    clock.advance(hours=24)
    packages.sweep()
    assert not File.objects.exists() and not Package.objects.exists()


def test_one_that_fails_says_so_and_can_be_asked_for_again(study, organiser, sora, ask, monkeypatch):
    def refuse(*_arguments):
        raise BadInput("An Excel sheet holds at most 1,048,576 rows.")

    monkeypatch.setattr(writing, "make", refuse)
    ask("workbook")
    drain(raising=False)
    page = cast.client_for(organiser).get(f"/studies/{study.public_id}/data/").text
    assert "An Excel sheet holds at most" in page and "Prepare again" in page
