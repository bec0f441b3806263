import pytest
from web.fieldwork.journey.walking import Person, pass_time, staff_up
from web.harness.cast import change_protocol, client_for, earned, make_staff

from firsthand.web.core import clock
from firsthand.web.fieldwork.care import duty, rounds
from firsthand.web.studies.models import Study


@pytest.fixture
def ana(study, facilitator, model_server):
    staff_up(study, facilitator, model_server)
    return Person(study).sit()


@pytest.fixture
def board(study):
    return f"/studies/{study.public_id}/board/"


@pytest.fixture
def act(ana, facilitator, board):
    farid = client_for(facilitator)

    def act(action, alert=None, **fields):
        alert = alert or ana.participant.alerts.last()
        fields |= {"action": action, "alert": alert.public_id if alert else ""}
        return farid.post(f"{board}{ana.participant.public_id}/", fields)

    return act


def log(study):
    return [incident.kind for incident in study.incidents.all()]


def ready(study):
    person = Person(study).consent(without=["sensitive_data"])
    person.answer("practice", skip="")
    return person


def test_an_alert_goes_through_assessment_referral_decision_and_follow_up(ana, act, study):
    ana.post("/care/call/")
    ana.post("/care/call/")
    act("resume")
    assert ana.where() == "/care/", "nobody can decide before acknowledging"
    act("acknowledge")
    assert "Farid is here for you" in ana.read() and ana.send()["refusal"] == "held"
    ana.post("/care/referral/", answer="accepted")
    act("refer")
    ana.post("/care/referral/", answer="declined")
    act("resume", note="Calm again")
    assert ana.send()["refusal"] == "paused", "they go back only when they choose to"
    ana.post("/care/resume/")
    assert ana.send()["stored"]
    act("follow_up")
    assert log(study) == ["raised", "acknowledge", "refer", "declined", "resume", "follow_up"]
    assert ana.participant.alerts.get().stage == "closed"


def test_a_facilitator_can_pause_someone_and_end_their_sitting_with_full_pay(ana, act):
    act("pause")
    assert ana.send()["refusal"] == "held"
    act("end")
    assert (ana.care_state.ending, earned(ana.participant)) == ("facilitator", 30000)
    assert "debrief" in ana.walk_to("done")


def test_a_stale_page_cannot_clear_a_graver_or_a_newer_alert(ana, act):
    ana.post("/care/call/")
    first = ana.participant.alerts.get()
    act("acknowledge")
    ana.post("/care/say/", text="I want to kill myself", message_id="a")
    act("resume")
    assert (ana.care_state.alert.cause, ana.care_state.alert.stage) == ("crisis", "raised")
    act("acknowledge")
    act("resume")
    ana.post("/care/call/")
    act("resume", first)
    assert ana.care_state.alert not in (None, first)


def test_a_message_that_was_held_back_can_be_sent_after_the_talk(ana, act, model_server):
    ana.send("I want to kill myself", message_id="one")
    act("acknowledge")
    act("resume")
    ana.post("/care/resume/")
    assert ana.chat()["turns"] == {"one": "held_back"} and not model_server.calls
    assert ana.retry("one")["turns"] == {"one": "answered"}


def test_an_unanswered_alert_escalates_to_the_organisers_and_closes_new_places(
    ana, act, study, settings, mailoutbox
):
    settings.EMAIL_HOST = "mail.test"
    olive = make_staff("olive@example.org", study, "organiser")
    ana.post("/care/call/")
    pass_time(ana, minutes=2)
    rounds.escalate()
    assert log(study) == ["raised"]
    pass_time(ana, minutes=1)
    rounds.escalate()
    rounds.escalate()
    assert log(study) == ["raised", "escalated"] and [each.to for each in mailoutbox] == [[olive.username]]
    assert 'data-sound="urgent"' in client_for(olive).get(f"/studies/{study.public_id}/watch/").text
    assert "taking so long" in ana.read()
    ben = ready(study)
    assert ben.answer("sitting").status_code == 200
    act("acknowledge")
    assert ben.answer("sitting").status_code == 302


def test_an_alert_that_is_acknowledged_and_then_forgotten_is_raised_again(ana, act, board, facilitator):
    ana.post("/care/call/")
    act("acknowledge")
    pass_time(ana, minutes=10)
    farid = client_for(facilitator)
    farid.post(f"{board}{ana.participant.public_id}/say/", {"text": "Still here", "message_id": "a"})
    pass_time(ana, minutes=14)
    ana.post("/care/say/", text="Hello?", message_id="b")
    rounds.raise_forgotten()
    assert ana.care_state.alert.stage == "assessing" and "New message" in farid.get(board).text
    pass_time(ana, minutes=1)
    rounds.raise_forgotten()
    assert ana.care_state.alert.stage == "raised"


def test_yesterdays_duty_does_not_come_back_by_itself(ana, study, facilitator, board):
    clock.advance(hours=10)
    client_for(facilitator).get(board)
    assert not duty.on_duty(study)


def test_someone_who_calls_with_nobody_on_duty_is_told_so(ana, study, facilitator):
    duty.finish(study, facilitator)
    ana.post("/care/call/")
    assert "Nobody from the study is on duty" in ana.read()


def test_places_follow_the_facilitators_on_duty_in_the_order_of_the_queue(ana, study, organiser):
    change_protocol(study, care={"participants_per_facilitator": 1})
    ben, cho = ready(study), ready(study)
    assert "You are next" in ben.answer("sitting", alone="").text
    assert "number 2" in cho.answer("sitting").text
    client_for(organiser).post(f"/studies/{study.public_id}/duty/", {"duty": "on"})
    assert [person.answer("sitting").status_code for person in (cho, ben, cho)] == [200, 302, 200]
    ana.post("/care/stop/")
    assert cho.answer("sitting").status_code == 302


def test_only_a_demo_can_go_on_with_nobody_on_duty(ana, study, facilitator):
    duty.finish(study, facilitator)
    ben = ready(study)
    assert ben.answer("sitting", alone="").status_code == 200
    Study.objects.update(is_demo=True)
    ben.answer("sitting", alone="")
    assert ben.send()["stored"]


def test_duty_lasts_while_the_board_reports_and_the_role_is_held(ana, study, facilitator):
    farid = client_for(facilitator)
    for _ in range(2):
        clock.advance(seconds=100)
        farid.get(f"/studies/{study.public_id}/watch/")
    assert duty.on_duty(study)
    study.memberships.all().delete()
    assert not duty.on_duty(study)


def test_staff_see_state_and_distress_but_words_only_with_a_reason_that_the_participant_sees(
    ana, facilitator, board, study
):
    ana.post("/notebook/", experience="My private story")
    ana.send("My own words")
    ana.post("/care/check-in/", distress=8)
    farid, person = client_for(facilitator), f"{board}{ana.participant.public_id}/"
    assert '<span class="badge rating danger">8</span>' in farid.get(board).text
    pages = [farid.get(path) for path in (board, person, f"{person}transcript/?reason=curious")]
    pages.append(farid.post(f"{person}transcript/", {"reason": " "}))
    assert not any("My own words" in page.text for page in pages)
    opened = farid.post(f"{person}transcript/", {"reason": "They asked me to look"}).text
    assert "My own words" in opened and "My private story" not in opened
    assert "They asked me to look" in ana.read("/me/")
    assert "They asked me to look" in farid.get(f"/studies/{study.public_id}/incidents/").text


def test_staff_of_another_study_cannot_reach_a_participant_through_their_own_board(
    ana, outsider, other_study
):
    person = f"/studies/{other_study.public_id}/board/{ana.participant.public_id}/"
    fields = {"action": "pause", "reason": "No good reason", "text": "Hi", "message_id": "a"}
    for path in (person, f"{person}say/", f"{person}transcript/"):
        assert client_for(outsider).post(path, fields).status_code == 404
