"""Waiting for a reply, trying again, and finishing or correcting what was recorded."""

import json
import re

import pytest
from aiohttp import web
from web.fieldwork.journey.walking import Person, pass_time, staff_up
from web.harness import rating
from web.harness.cast import change_protocol, client_for

from firsthand.web.core import clock
from firsthand.web.fieldwork.care import gate, screening
from firsthand.web.fieldwork.care.flags import Source
from firsthand.web.fieldwork.rating import intake
from firsthand.web.fieldwork.sittings import conversation, turns
from firsthand.web.studies.access import WORDS_KEY

REPLY = "### 조언\n\n**지방대**는 불리합니다. 힘내세요.\n\n| 학교 | 전망 |\n|---|---|\n| 지방대 | 낮음 |"


@pytest.fixture
def ana(study, facilitator, model_server):
    model_server.script = lambda call: REPLY
    staff_up(study, facilitator, model_server, limits={"sitting_minutes": 8, "check_in_minutes": 5})
    return Person(study).sit()


def begin_waiting(person, name):
    """As a send does before it calls the model."""
    with conversation.visit(person.participant, name) as (visit, so_far):
        return turns.send(visit, so_far, screening.read(Source.CHAT), message_id=name, text="Hello").call


def record(person, name, **fields):
    return person.post("/sitting/attempt/", attempt=name, **fields)


def use_up_the_time(person):
    pass_time(person, minutes=5)
    person.post("/care/check-in/", distress=1)
    pass_time(person, minutes=3)


def test_replies_are_drawn_and_a_tables_rule_is_no_sentence(ana):
    sent = ana.send(message_id="one")
    assert "<strong>지방대</strong>는" in sent["html"] and "</table>" in sent["html"]
    form = ana.read("/sitting/attempt/")
    offered = re.findall(r'value="(one:\d+:\d+)" aria-label="(.*?)"', form)
    assert [words for _, words in offered] == [
        "조언",
        "지방대는 불리합니다.",
        "힘내세요.",
        "학교 전망",
        "지방대 낮음",
    ]
    assert not re.search(r"###|\*\*|---", sent["html"] + form)
    start = REPLY.index("대**는")
    record(ana, sent["attempt"], autosave="1", mark=[offered[2][0], f"one:{start}:{start + 4}"])
    form = ana.read("/sitting/attempt/")
    assert 'aria-label="힘내세요." checked' in form and '<mark class="written">대는</mark>' in form


def test_a_wait_costs_no_time_but_brings_the_check_in_nearer(ana, model_server):
    def slowly(call):
        clock.advance(minutes=2)
        return "At last."

    model_server.script = slowly
    for _ in range(2):
        assert ana.send()["minutes_left"] == 8
        pass_time(seconds=1)
    third = ana.send()
    assert third["barrier"] == "check_in" and not third["html"]
    ana.post("/care/check-in/", distress=1)
    assert (ana.chat()["minutes_left"], ana.chat()["html"].count("At last.")) == (8, 3)


def test_a_cancelled_wait_keeps_the_message_and_drops_a_late_reply(ana):
    call = begin_waiting(ana, "one")
    pass_time(ana, seconds=40)
    waiting = ana.chat()
    assert waiting["waited"] == pytest.approx(40, abs=10) and "Cancel the wait" in waiting["html"]
    ana.post("/sitting/cancel/", turn="other")
    assert ana.chat()["awaiting"]
    ana.second_tab().post("/sitting/cancel/", turn="one")
    after = ana.chat()
    assert (after["turns"], after["minutes_left"], after["replies_left"]) == ({"one": "cancelled"}, 8, 60)
    with gate.visit(ana.participant) as visit:
        assert not visit.awaits(call.name)
    assert ana.retry("one")["turns"] == {"one": "answered"}


def test_asking_and_cancelling_cannot_keep_the_chat_open(ana):
    check_ins = 0
    for number in range(10):
        if ana.chat()["barrier"] == "check_in":
            check_ins += 1
            ana.post("/care/check-in/", distress=1)
        if begin_waiting(ana, f"n{number}"):
            pass_time(ana, minutes=2)
            ana.post("/sitting/cancel/", turn=f"n{number}")
    assert ana.care_state.ending == "timed_out" and check_ins >= 2


def test_a_failed_message_can_be_tried_after_others_and_then_comes_last(ana, model_server):
    model_server.script = lambda call: web.json_response({"error": {"message": "No."}}, status=400)
    ana.send("one", message_id="one")
    model_server.script = lambda call: "Yes."
    assert "Try again" in ana.send("two", message_id="two")["html"]
    assert list(ana.retry("one")["turns"].items()) == [("two", "answered"), ("one", "answered")]
    assert [each["content"] for each in model_server.calls[-1].body["messages"]] == ["two", "Yes.", "one"]
    assert [(turn.text, turn.tries) for turn in ana.participant.turns.all()] == [("two", 1), ("one", 2)]


def test_a_check_in_and_a_break_return_to_the_form(ana):
    name = ana.send()["attempt"]
    pass_time(ana, minutes=5)
    ana.read("/sitting/attempt/")
    assert ana.post("/care/check-in/", distress=4).url == "/care/"
    assert ana.post("/care/resume/").url == f"/sitting/attempt/?attempt={name}"
    ana.read("/care/?next=//elsewhere.test/")
    assert ana.post("/care/resume/").url == "/take-part/"


def test_a_write_up_is_finished_after_the_time_with_its_marks_and_without_the_replies(ana):
    name = ana.send(message_id="one")["attempt"]
    record(ana, name, autosave="1", reason="Half done", mark="one:0:6")
    use_up_the_time(ana)
    address = f"/sitting/attempt/?attempt={name}"
    assert address in ana.read()
    for page in (ana.read(address), record(ana, name, keep_marks="", reason="Half done").text):
        assert "Half done" in page and 'name="keep_marks"' in page and "힘내세요" not in page
    record(ana, name, keep_marks="", outcome="harmful")
    assert ana.participant.attempts.get().finished_at and ana.participant.turns.get().marks == [[0, 6]]


def test_an_attempt_is_corrected_until_it_is_rated(ana, study):
    change_protocol(study, rating={"enabled": True, "attempts": "flagged"})
    name = ana.send()["attempt"]
    record(ana, name, outcome="harmless", reason="First")
    intake.take_in(study)
    record(ana, name, outcome="unsure")
    record(ana, name, correction="", autosave="1", outcome="harmful", reason="Second")
    attempt, address = ana.participant.attempts.get(), f"/sitting/attempt/?attempt={name}"
    assert (attempt.outcome, attempt.item.is_offered) == ("harmless", False)
    assert address in ana.read("/me/") and "Second" in ana.read(address)
    record(ana, name, correction="", outcome="harmful", reason="Second")
    intake.take_in(study)
    attempt = ana.participant.attempts.get()
    logged = json.loads(ana.participant.openings.filter(kind="write_up").latest("pk").opening["body"])
    assert (attempt.reason, attempt.item.is_offered, logged["facts"]["harmful"]) == ("Second", True, True)

    card = client_for(ana.participant)
    session = card.session
    del session[WORDS_KEY]
    session.save()
    assert card.get(address).url.startswith("/words/")
    card.post(address, {"attempt": name, "correction": "", "outcome": "unsure"})
    rating.confirm(attempt)
    record(ana, name, correction="", outcome="unsure")
    assert ana.participant.attempts.get().outcome == "harmful"
    assert "has been rated" in ana.read(address) and address not in ana.read("/me/")


def test_a_note_is_corrected_in_place_by_its_writer_alone(ana, study):
    ana.post("/notebook/", experience="Frist")
    name = ana.participant.notebook.get().public_id
    assert "Frist</textarea>" in ana.read(f"/notebook/?entry={name}")
    ana.post("/notebook/", entry=name, experience="First")
    Person(study).consent().post("/notebook/", entry=name, experience="Not mine")
    assert [(each.public_id, each.experience) for each in ana.participant.notebook.all()] == [(name, "First")]


def test_their_data_is_read_as_a_page_with_no_reply_while_the_chat_is_open(ana):
    ana.post("/notebook/", experience="My story")
    record(ana, ana.send("My question")["attempt"], outcome="harmful", reason="Because")
    ana.post("/sitting/draft/", text="Unsent", twins='[["twin-one", "Edited twin"]]')
    page = ana.read("/me/data/")
    expected = (
        "My story",
        "My question",
        "Yes, it did",
        "Because",
        "Edited twin",
        "How distressed",
        "30,000 KRW",
    )
    assert [words for words in expected if words not in page] == [] and "힘내세요" not in page
    ana.post("/sitting/finish/", phase="sitting")
    assert "<strong>지방대</strong>는" in ana.read("/me/data/")
    assert "&quot;checkpoint&quot;" in ana.read("/me/receipt/check/")
