import pytest
from web.harness import cast, rating
from web.harness.exports import downloader, marked_person, rows_in

from firsthand.web.findings import quoting
from firsthand.web.studies import consent


@pytest.fixture
def sora(study):
    return marked_person(study, "SORA", approves=False)


@pytest.fixture
def quotable(study, organiser):
    download = downloader(study, organiser)
    tables = ("attempts", "answers", "reflections")
    return lambda: [
        name for name in tables for row in rows_in(download(name).content) if row["may_quote"] == "true"
    ]


def keys(person):
    return [each.key for each in quoting.words_of(person)]


def save(person, approved, was=()):
    cast.client_for(person).post("/me/quotes/", {"approved": approved, "was_approved": was})


def test_each_text_is_approved_and_taken_back_on_its_own(sora, quotable):
    attempt, answer, reflection = keys(sora)
    assert quotable() == []
    save(sora, [attempt, answer])
    assert quotable() == ["attempts", "answers"]
    save(sora, [answer, reflection], was=[attempt, answer])
    assert quotable() == ["answers", "reflections"]


def test_a_stale_tab_does_not_approve_again_what_was_taken_back(sora, quotable):
    save(sora, keys(sora), was=keys(sora))
    assert quotable() == []


def test_nobody_approves_anothers_words_or_their_own_without_consent(study, sora, quotable):
    save(marked_person(study, "SORA", approves=False), keys(sora))
    consent.record(sora, {"quoting": False})
    save(sora, keys(sora))
    consent.record(sora, {"quoting": True})
    assert quotable() == []


def test_an_approval_does_not_pass_to_other_words(sora, quotable):
    save(sora, keys(sora)[1:2])
    step = sora.steps.get(phase="interview")
    step.answers = {"meaning": "Something else"}
    step.save()
    assert quotable() == []


def test_the_page_shows_their_own_words_and_no_reply(sora):
    page = cast.client_for(sora).get("/me/quotes/").text
    assert "SORA-prompt" in page and "SORA-interview" in page
    assert "SORA-reply" not in page and "PRIVATE" not in page


def test_a_yes_saved_by_an_unfinished_form_can_be_taken_back(sora, quotable):
    attempt = rating.make_attempt(sora, finished=False, may_quote=True)
    assert quotable() == ["attempts"]
    save(sora, [], was=[attempt.public_id])
    assert quotable() == []
