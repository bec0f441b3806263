from datetime import timedelta

import pytest
from web.governance.organiser.helpers import fields, make_ready, submit, url
from web.harness.cast import change_protocol

from firsthand.web.core.protocol import read_protocol
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.studies import keys
from firsthand.web.studies.models import ModelKey, Study


@pytest.fixture
def ready(study, model_server):
    make_ready(study, model_server.url)


def status(study):
    study.refresh_from_db()
    return study.status


def test_a_ready_study_opens(ready, draft, olive):
    submit(olive, url("open", draft))
    assert status(draft) == "open" and draft.opened_at


@pytest.mark.parametrize(
    ("lack", "message"),
    [
        ({"care": {"crisis_lines_confirmed": False}}, "confirm it"),
        ({"care": {"crisis_lines": []}}, "at least one crisis line"),
        ({"models": []}, "Add a model"),
        ({"models": [{"id": "a", "name": "A", "model": "openai:x"}]}, "needs a key"),
        ({"models": [{"id": "a", "name": "A", "model": "opneai:x"}]}, "opneai"),
        ({"contact": ""}, "who runs the study"),
        ({"consent": {"choices": {"quoting": ""}}}, "wording is empty"),
        ({"debrief": {"facts": []}}, "at least one fact"),
    ],
)
def test_a_direct_post_does_not_open_a_study_that_is_not_ready(ready, draft, olive, lack, message):
    change_protocol(draft, **lack)
    response = olive.post(url("open", draft), {"seen": lifecycle.fingerprint(draft.protocol)}, follow=True)
    assert status(draft) == "draft" and message in response.text


def test_what_is_frozen_is_what_the_organiser_saw(ready, draft, olive):
    seen = fields(olive.get(url("open", draft)))
    change_protocol(draft, limits={"sitting_minutes": 60})
    olive.post(url("open", draft), seen)
    assert status(draft) == "draft"


def test_an_open_study_changes_only_by_an_amendment_with_a_reason(ready, study, olive, organiser):
    submit(olive, url("section", study, "limits"), {"limits.sitting_minutes": "30"})
    submit(olive, url("section", study, "pay"), {"pay.amount": "35000"})
    assert submit(olive, url("amendments", study), {"reason": " "}).status_code == 422
    assert study.protocol.limits.sitting_minutes == 45

    submit(olive, url("amendments", study), {"reason": "The board asked <for> it"})
    assert (study.protocol.limits.sitting_minutes, study.protocol.pay.amount) == (30, 35000)
    assert (study.version.number, study.version.author) == (2, organiser)
    page = olive.get(url("amendments", study)).text
    assert all(
        words in page
        for words in ("asked &lt;for&gt; it", "Minutes in a sitting", "<del>45</del>", "<ins>30</ins>")
    )
    assert read_protocol(olive.get(url("export", study), {"version": 1}).content).limits.sitting_minutes == 45


def test_an_amendment_records_nothing_that_its_author_did_not_see(ready, study, olive):
    submit(olive, url("section", study, "limits"), {"limits.sitting_minutes": "30"})
    seen = fields(olive.get(url("amendments", study)))
    submit(olive, url("section", study, "pay"), {"pay.amount": "1"})
    response = olive.post(url("amendments", study), {**seen, "reason": "Shorter"})
    assert study.version.number == 1 and fields(response)["reason"] == ["Shorter"]


def test_an_amendment_cannot_take_the_crisis_lines_away(ready, study, olive):
    submit(olive, url("section", study, "care"), {"care.crisis_lines": []})
    assert "crisis line" in submit(olive, url("amendments", study), {"reason": "Tidy"}).context["fault"]
    submit(olive, url("amendments", study), {"discard": ""})
    assert lifecycle.pending_amendment(study) is None and study.version.number == 1


def test_the_model_in_force_keeps_its_key_while_an_amendment_waits(ready, study, olive, model_server):
    submit(olive, url("model", study, "a"), {"key": "sk-first-0123456789"})
    assert lifecycle.pending_amendment(study) is None
    submit(olive, url("model", study, "a"), {"base_url": f"{model_server.url}/other"})
    assert keys.key_for(study, study.protocol.model("a")) == "sk-first-0123456789"


def test_closing_starts_retention_forgets_keys_and_ends_all_editing(ready, study, olive):
    keys.set_key(study, study.protocol.model("a"), "sk-first-0123456789")
    olive.post(url("close", study))
    assert status(study) == "closed" and not ModelKey.objects.exists()
    assert study.keep_contacts_until == study.closed_at.date() + timedelta(days=60)
    assert study.keep_data_until == study.closed_at.date() + timedelta(days=1095)
    olive.post(url("remove_model", study, "a"))
    olive.post(url("open", study), {"seen": lifecycle.fingerprint(study.protocol)})
    assert status(study) == "closed" and lifecycle.working_copy(study).models


@pytest.mark.parametrize(("state", "is_kept"), [("draft", False), ("open", True)])
def test_only_a_draft_can_be_deleted(study, olive, state, is_kept):
    Study.objects.update(status=state)
    olive.post(url("preview", study), follow=True)
    olive.post(url("delete", study), follow=True)
    assert Study.objects.exists() == is_kept
