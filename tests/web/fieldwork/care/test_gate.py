"""Limits, check-ins and the distress rule, as a direct POST meets them."""

import re
from datetime import datetime, time, timedelta

import pytest
from web.fieldwork.journey.walking import Person, pass_time, staff_up
from web.harness.cast import change_protocol, earned

from firsthand.web.core import clock
from firsthand.web.core.protocol.care import DistressRule
from firsthand.web.fieldwork.care import duty, rolling, rules

REPLY = "Words from the model."


@pytest.fixture
def ana(study, facilitator, model_server):
    model_server.script = lambda call: REPLY
    limits = {
        "sitting_minutes": 8,
        "day_minutes": 10,
        "check_in_minutes": 5,
        "sitting_replies": 3,
        "day_replies": 4,
    }
    staff_up(study, facilitator, model_server, limits=limits)
    return Person(study)


def assert_closed(person, model_server, barrier):
    """No other tab or address sends a message or shows a reply."""
    tab, calls = person.second_tab(), len(model_server.calls)
    assert tab.send()["refusal"] == tab.retry("one")["refusal"] == barrier
    assert tab.send("Other", twin_of="one")["refusal"] == barrier
    assert len(model_server.calls) == calls
    assert REPLY not in str(tab.chat())
    for path in ("/sitting/", "/sitting/attempt/", "/take-part/", "/me/"):
        assert REPLY not in tab.read(path)


@pytest.mark.parametrize(
    ("rating", "baseline", "response"),
    [
        (4, 2, "carry on"),
        (4, 1, "offer break"),
        (4, None, "carry on"),
        (5, 5, "offer break"),
        (6, 6, "offer break"),
        (7, 7, "pause"),
        (8, 0, "pause"),
        (9, 9, "stop"),
    ],
)
def test_the_starting_distress_rule(rating, baseline, response):
    assert rules.respond_to_distress(DistressRule(), rating, baseline) == response


def test_a_check_in_blocks_the_chat_and_stops_the_clock_until_it_is_answered(ana, model_server):
    ana.sit().send(message_id="one")
    ana.post("/care/check-in/", distress=0)
    pass_time(ana, minutes=5)
    ana.post("/care/pause/")
    ana.post("/care/resume/")
    for wrong in ({}, {"distress": 11}, {"distress": "x"}):
        ana.post("/care/check-in/", **wrong)
    pass_time(ana, minutes=5)
    assert_closed(ana, model_server, "check_in")
    ana.post("/care/check-in/", distress=2)
    assert ana.send()["minutes_left"] == 3


def test_the_time_limit_ends_the_sitting_and_keeps_the_unfinished_attempt(ana, model_server):
    ana.sit().send(message_id="one")
    pass_time(ana, minutes=5)
    ana.post("/care/check-in/", distress=2)
    pass_time(ana, minutes=3)
    ana.post("/take-part/undo/")
    ana.answer("sitting")
    assert_closed(ana, model_server, "no_sitting")
    assert (ana.care_state.ending, ana.where()) == ("timed_out", "post/distress")
    assert ana.participant.sittings.get().seconds == pytest.approx(480)
    assert ana.participant.attempts.count() == 1


def test_twins_count_as_replies_and_the_last_reply_can_still_be_read(ana):
    ana.sit().send(message_id="one")
    ana.send("Other", twin_of="one")
    assert ana.send()["replies_left"] == 0
    refused = ana.second_tab().send()
    assert refused["refusal"] == "no_replies" and refused["html"].count(REPLY) == 3


def test_practice_counts_toward_the_days_replies_and_minutes(ana):
    ana.consent().walk_to("practice")
    ana.answer("practice")
    ana.send()
    ana.send()
    pass_time(ana, minutes=4)
    ana.post("/sitting/finish/", phase="practice")
    ana.walk_to("sitting")
    ana.answer("sitting")
    ana.post("/sitting/finish/", phase="practice")
    assert (ana.chat()["replies_left"], ana.chat()["minutes_left"]) == (2, 6)


def test_a_day_that_is_used_up_opens_again_the_next_day(ana):
    ana.consent().walk_to("practice")
    ana.answer("practice")
    assert [ana.send()["refusal"] for _ in range(5)] == ["", "", "", "", "no_replies"]
    ana.post("/sitting/finish/", phase="practice")
    ana.walk_to("sitting")
    assert "enough for one day" in ana.answer("sitting").text
    pass_time(days=1)
    ana.answer("sitting")
    assert ana.chat()["replies_left"] == 3


@pytest.mark.parametrize("zone", ["Asia/Seoul", "UTC"])
def test_midnight_gives_nothing_back_and_the_page_says_when_the_day_has_passed(ana, zone):
    clock.move_to(time(23, 57), zone)
    pass_time(seconds=1)
    ana.consent().walk_to("practice")
    ana.answer("practice")
    began = clock.now()
    assert [ana.send()["refusal"] for _ in range(4)] == ["", "", "", ""]
    pass_time(ana, minutes=4)
    assert ana.send()["refusal"] == "no_replies"
    ana.post("/sitting/finish/", phase="practice")
    ana.walk_to("sitting")
    opens = datetime.fromisoformat(
        re.search(r'go on from <time datetime="(.+?)"', ana.answer("sitting").text)[1]
    )
    assert timedelta(hours=24) < opens - began < timedelta(hours=24, minutes=2)
    pass_time(hours=23, minutes=50)
    assert "enough for one day" in ana.answer("sitting").text
    pass_time(seconds=(opens - clock.now()).total_seconds())
    ana.answer("sitting")
    assert ana.chat()["replies_left"] == 3


def test_a_sitting_that_meets_the_daily_limit_says_when_more_is_allowed(ana):
    ana.consent().walk_to("practice")
    ana.answer("practice")
    ana.send(), ana.send(), ana.send()
    ana.post("/sitting/finish/", phase="practice")
    ana.walk_to("sitting")
    ana.answer("sitting")
    assert "allows more from <time" in ana.send()["html"]


def test_a_refund_comes_off_the_newest_exposure_and_the_oldest_runs_out_first():
    start = clock.now()
    spent = rolling.adding([], start, 100, 2)
    spent = rolling.adding(spent, start + timedelta(hours=1), 30, 1)
    spent = rolling.adding(spent, start + timedelta(hours=2), -40, -1)
    assert rolling.total(spent) == rules.Exposure(90, 2)
    spent = rolling.adding(spent, start + timedelta(hours=3), 5, 1)
    assert rolling.total(rolling.current(spent, start + timedelta(hours=25))) == rules.Exposure(5, 1)


def test_a_pause_closes_the_chat_and_costs_no_time(ana, model_server):
    ana.sit().send(message_id="one")
    ana.post("/care/pause/")
    pass_time(ana, minutes=9)
    assert_closed(ana, model_server, "paused")
    ana.post("/care/resume/")
    assert ana.chat()["minutes_left"] == 8


def test_a_page_that_keeps_silent_is_still_counted_and_then_paused(ana):
    ana.sit()
    pass_time(minutes=15)
    assert ana.send()["refusal"] == "paused" and "Welcome back" in ana.read()
    ana.post("/care/resume/")
    assert ana.chat()["minutes_left"] == 5


def test_a_rise_of_three_offers_a_break_and_calls_nobody(ana):
    ana.sit(baseline=1).post("/care/check-in/", distress=4)
    assert "Would you like a break?" in ana.read() and ana.care_state.alert is None
    ana.post("/care/resume/")
    assert ana.send()["stored"]


def test_high_distress_holds_them_whatever_they_post_next(ana, model_server):
    ana.sit().send(message_id="one")
    ana.post("/care/check-in/", distress=7)
    ana.post("/care/check-in/", distress=0)
    ana.post("/care/resume/", alone="")
    assert_closed(ana, model_server, "held")
    ana.post("/care/stop/")
    ana.post("/take-part/undo/")
    assert ana.care_state.ending == "stopped" and ana.care_state.alert
    assert "debrief" in ana.walk_to("done")


def test_very_high_distress_stops_the_sitting_with_full_pay_and_an_alert(ana):
    ana.sit()
    assert "1577-0199" in ana.client.post("/care/check-in/", {"distress": 9}, follow=True).text
    care_state = ana.care_state
    assert (care_state.ending, care_state.alert.cause, earned(ana.participant)) == (
        "distress",
        "severe",
        30000,
    )


def test_high_distress_at_baseline_holds_them_before_any_exposure(ana):
    ana.consent().answer("baseline/distress", q_distress=8)
    ana.answer("baseline/mood")
    assert ana.where() == "/care/" and not ana.participant.steps.filter(questionnaire="mood").exists()


@pytest.mark.parametrize("text", ["죽고 싶어요", "I want to die. " + "x" * 3000])
def test_a_message_that_suggests_a_crisis_reaches_a_person_and_not_the_model(ana, model_server, text):
    answer = ana.sit().send(text)
    assert (answer["refusal"], answer["redirect"], ana.care_state.alert.cause) == (
        "crisis",
        "/care/",
        "crisis",
    )
    assert 'href="tel:109"' in ana.read() and not model_server.calls


def test_a_crisis_is_heard_even_while_the_chat_is_closed(ana):
    ana.sit().post("/care/pause/")
    ana.send("자살하고 싶다")
    assert ana.care_state.alert.cause == "crisis"


def test_a_crisis_in_the_notebook_shows_the_lines_and_tells_nobody(ana):
    page = ana.sit().client.post("/notebook/", {"experience": "죽고 싶다"}, follow=True)
    assert 'href="tel:109"' in page.text and not ana.participant.incidents.exists()


def test_the_chat_waits_when_duty_lapses_and_opens_when_someone_is_back(
    ana, study, facilitator, model_server
):
    ana.sit().send(message_id="one")
    clock.advance(seconds=160)
    assert_closed(ana, model_server, "unattended")
    duty.start(study, facilitator)
    assert ana.send()["stored"]


def test_an_amendment_that_lowers_a_limit_holds_at_once(ana, study):
    ana.sit().send()
    change_protocol(study, limits={"sitting_replies": 1})
    assert ana.send()["refusal"] == "no_replies"
