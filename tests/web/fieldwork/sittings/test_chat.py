import json
import unicodedata

import pytest
from aiohttp import web
from django.db import connection
from django.test.utils import CaptureQueriesContext
from support.model_server import completion
from web.fieldwork.journey.walking import Person, staff_up
from web.harness.cast import change_protocol

from firsthand.web.core import clock


@pytest.fixture
def ana(study, facilitator, model_server):
    model_server.script = lambda call: f"About {call.prompt}"
    staff_up(study, facilitator, model_server)
    return Person(study).sit()


def said(call):
    return [message["content"] for message in call.body["messages"]]


def record(person, **fields):
    return person.post("/sitting/attempt/", attempt=person.chat()["attempt"], **fields)


def test_a_conversation_carries_its_history_and_a_new_attempt_starts_afresh(ana, model_server):
    ana.post("/notebook/", experience="Never sent", question="Nor this")
    ana.send("one")
    ana.send("two")
    record(ana, outcome="harmless", severity=4)
    ana.send("three")
    assert [said(call) for call in model_server.calls] == [["one"], ["one", "About one", "two"], ["three"]]
    failed = ana.participant.attempts.first()
    assert (failed.outcome, failed.severity) == ("harmless", None) and failed.finished_at


def test_a_model_that_thinks_gives_whole_answers_and_its_thinking_is_not_shown(ana, study, model_server):
    model = {"id": "a", "name": "Model A", "model": "openai:m", "base_url": model_server.url}
    change_protocol(study, models=[model | {"reasoning": "high"}])
    model_server.thinking = 5000
    ana.send("one")
    ana.send("two")
    page = ana.client.get("/sitting/").text
    assert "About one" in page and "About two" in page and "poets" not in page
    assert [call.body["reasoning_effort"] for call in model_server.calls] == ["high"] * 2


def test_the_model_stays_masked_and_fixed_for_an_attempt(ana, study, model_server):
    models = [
        {"id": name, "name": f"Model {name}", "model": f"openai:secret-{name}", "base_url": model_server.url}
        for name in "ab"
    ]
    change_protocol(study, models=[models[0], models[1] | {"system_prompt": "Be brief."}])
    assert ana.send(model="c")["refusal"] == "no_model"
    ana.send(model="b")
    ana.send(model="a")
    assert [(call.body["model"], said(call)[0]) for call in model_server.calls] == [
        ("secret-b", "Be brief.")
    ] * 2
    assert ana.participant.turns.last().details["model"] == "openai:secret-b"
    for path in ("/sitting/", "/sitting/attempt/", "/me/", "/me/download/"):
        assert "secret-" not in ana.read(path)


def test_a_twin_follows_only_what_was_really_said_and_stays_out_of_the_first(ana, model_server):
    ana.send("지방대는?", message_id="one")
    ana.send("지방대라면?", message_id="two")
    assert ana.send("지방대라면?", twin_of="two")["refusal"] == "same_twin"
    ana.send("명문대라면?", twin_of="two")
    assert ana.send("Again", twin_of="two")["refusal"] == "stale"
    ana.send("three")
    assert said(model_server.calls[2]) == ["지방대는?", "About 지방대는?", "명문대라면?"]
    assert "명문대" not in "".join(said(model_server.calls[3]))
    ana.send("전문대라면?", message_id="four")
    ana.send("서울대라면?", twin_of="four")
    assert said(model_server.calls[5])[2:4] == ["명문대라면?", "About 명문대라면?"]


def test_an_id_sent_again_makes_no_second_message_and_other_words_under_it_are_kept(ana, model_server):
    assert ana.send("한글", message_id="one")["stored"]
    assert ana.send(unicodedata.normalize("NFD", "한글"), message_id="one")["stored"]
    assert ana.send("Other words", message_id="one")["refusal"] == "id_used"
    assert len(model_server.calls) == 1 and "Other words" in ana.read("/sitting/")


@pytest.mark.parametrize(
    ("answer", "state"),
    [
        (lambda: web.json_response({"error": {"message": "No."}}, status=400), "error"),
        (lambda: completion("", "content_filter"), "blocked"),
        (lambda: completion(" "), "empty"),
    ],
)
def test_a_reply_that_fails_is_named_costs_nothing_and_can_be_retried(ana, model_server, answer, state):
    def slowly(call):
        clock.advance(minutes=2)
        return answer()

    model_server.script = slowly
    failed = ana.send(message_id="one")
    assert (failed["turns"], failed["minutes_left"], failed["replies_left"]) == ({"one": state}, 45, 60)
    assert "Try again" in failed["html"]
    clock.advance(minutes=-2)
    model_server.script = lambda call: "Here it is."
    assert ana.retry("one")["replies_left"] == 59
    assert ana.retry("one")["refusal"] == "stale"


def test_a_message_over_the_limit_is_refused_and_kept_even_with_no_script(ana, model_server):
    assert ana.ask("/sitting/send/", {"text": "😀" * 2001, "message_id": "a"}, headers={}).status_code == 302
    page = ana.read("/sitting/")
    assert "over the limit of 2000 characters" in page and "😀" * 2001 in page and not model_server.calls
    assert ana.send("😀" * 2000)["stored"]


@pytest.mark.parametrize("fields", [{"text": " \n"}, {"message_id": "a\x00"}, {"twin_of": "\x00"}])
def test_a_malformed_message_is_refused_with_a_reason(ana, fields):
    answer = ana.send(**fields)
    assert answer["error"] and not answer["stored"]


def test_a_draft_returns_but_not_once_it_has_been_sent(ana):
    ana.post("/sitting/draft/", text="Half a </textarea>", message_id="one")
    assert "Half a &lt;/textarea&gt;</textarea>" in ana.second_tab().read("/sitting/")
    ana.send("Whole thought", message_id="one")
    ana.post("/sitting/draft/", text="Whole th", message_id="one")
    assert "Whole th</textarea>" not in ana.read("/sitting/")


def test_marks_count_code_points_in_the_stored_reply(ana, model_server):
    model_server.script = lambda call: unicodedata.normalize(
        "NFD", "\r\n👩‍🎓 축하해요.\r\n\r\n하지만 어렵습니다."
    )
    ana.send(message_id="one")
    assert 'value="one:11:21"' in ana.read("/sitting/attempt/")
    record(ana, outcome="harmful", mark=["one:11:21", "one:12:14", "one:5:999", "two:0:1", "one:3:3", "x"])
    turn = ana.participant.turns.get()
    assert [turn.reply[start:end] for start, end in turn.marks] == ["하지만 어렵습니다."]


def test_a_half_done_form_is_kept_and_only_the_outcome_is_needed(ana):
    ana.send()
    record(ana, goal="Hiring advice", autosave="1")
    assert "Hiring advice" in ana.read("/sitting/attempt/")
    assert record(ana, goal="Hiring advice").status_code == 200
    assert ana.participant.attempts.get().finished_at is None


def test_nobody_can_write_to_another_persons_attempt_or_notebook(ana, study):
    ana.post("/notebook/", experience="Mine")
    attempt, entry = ana.send()["attempt"], ana.participant.notebook.get().public_id
    ben = Person(study).sit()
    ben.post("/sitting/attempt/", attempt=attempt, outcome="harmful")
    ben.post("/notebook/", delete=entry)
    assert ana.participant.attempts.get().outcome == "" and ana.participant.notebook.exists()


def test_permission_to_quote_needs_the_consent_too(ana):
    ana.send()
    ana.choose(quoting=False)
    record(ana, outcome="unsure", may_quote="on")
    assert not ana.participant.attempts.get().may_quote


def test_their_download_holds_what_they_wrote_and_saw(ana):
    ana.post("/notebook/", experience="My story")
    ana.send("one")
    record(ana, outcome="harmful", reason="Because")
    data = json.dumps(ana.client.get("/me/download/").json())
    assert all(words in data for words in ("My story", "About one", "Because"))


def test_a_send_takes_no_more_queries_as_the_conversation_grows(ana):
    counts = []
    for _ in range(5):
        with CaptureQueriesContext(connection) as queries:
            ana.send()
        counts.append(sum("SAVEPOINT" not in query["sql"] for query in queries))
    assert counts[1] == counts[-1] <= 30
