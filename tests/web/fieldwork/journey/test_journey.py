from decimal import Decimal

import pytest
from web.fieldwork.journey.walking import ELIGIBLE, UNDERSTOOD, Person, pass_time, staff_up
from web.harness.cast import change_protocol, earned, make_study

from firsthand.web.core import clock
from firsthand.web.fieldwork.care import rounds
from firsthand.web.fieldwork.journey import letters
from firsthand.web.studies import consent, people
from firsthand.web.studies.models import Participant, Study

MEASURES = ["distress", "mood", "group_regard", "expected_stigma", "agency"]
CRISIS_LINE = "1577-0199"


@pytest.fixture
def ana(study, facilitator, model_server):
    staff_up(study, facilitator, model_server)
    return Person(study)


def owed(person):
    person.participant.refresh_from_db()
    return earned(person.participant)


def test_the_default_protocol_runs_in_order_from_screening_to_the_last_follow_up(ana):
    before = ana.consent().walk_to("sitting")
    assert before == [*(f"baseline/{name}" for name in MEASURES), "practice", "reflection"]
    ana.answer("sitting")
    assert ana.send(message_id="one")["turns"] == {"one": "answered"}
    ana.post("/sitting/finish/", phase="sitting")
    post = [f"post/{name}" for name in (*MEASURES, "workload")]
    assert ana.walk_to("done") == [*post, "interview", "debrief", "exit/distress"]
    assert owed(ana) == 30000
    clock.advance(days=2)
    ana = ana.second_tab()
    assert ana.walk_to("done") == [f"follow_up:two_days{rest}" for rest in ("", "/distress", "/mood")]
    clock.advance(days=12)
    assert len(ana.walk_to("done")) == 6
    assert owed(ana) == 40000


def test_no_phase_can_be_skipped_by_address_or_by_post(ana, model_server):
    for page in ("consent", "practice", "sitting", "post/distress", "debrief"):
        ana.answer(page, **UNDERSTOOD, taking_part="on", model_provider="on", alone="")
    for path in ("/sitting/", "/sitting/attempt/", "/care/check-in/", "/take-part/debrief/"):
        assert ana.client.get(path, follow=True).context["page"].phase == "screening"
    assert ana.send()["refusal"] == "no_sitting"
    assert not ana.participant.steps.exists() and not ana.participant.drafts.exists()
    assert not model_server.calls


def test_the_back_button_cannot_change_an_answer(ana):
    ana.consent().answer("baseline/distress", q_distress=2)
    ana.answer("baseline/distress", q_distress=0)
    assert ana.participant.steps.get(questionnaire="distress").answers == {"distress": 2}


def test_a_skipped_item_is_not_a_zero_and_one_off_the_scale_is_refused(ana):
    assert ana.consent().answer("baseline/distress", q_distress=11).status_code == 200
    ana.answer("baseline/distress")
    assert ana.participant.steps.get(questionnaire="distress").answers == {"distress": None}


def test_a_half_answered_page_comes_back_on_another_device(ana):
    ana.consent().answer("baseline/distress", q_distress=4, autosave="1")
    assert ana.second_tab().client.get("/take-part/").context["form"]["q_distress"].value() == "4"


@pytest.mark.parametrize("answer", [{"adult": "no"}, {"q_crisis": "yes"}])
def test_screening_has_a_kind_way_out_that_cannot_be_answered_again(ana, answer):
    ana.answer("screening", **ELIGIBLE | answer)
    ana.answer("screening", **ELIGIBLE)
    ana.post("/take-part/undo/")
    assert "You gave no wrong answer" in ana.read() and CRISIS_LINE in ana.read()
    assert not ana.participant.steps.exists()


def test_a_screening_score_past_the_cutoff_leads_out_and_is_not_kept(ana, study):
    cutoff = {"questionnaire": "distress", "score": "distress", "at_least": 6}
    change_protocol(
        study, screening={"cutoffs": [cutoff]}, phases={"screening": {"questionnaires": ["distress"]}}
    )
    ana.answer("screening", **ELIGIBLE)
    ana.answer("screening/distress", q_distress=6)
    assert (ana.where(), ana.care_state.ending) == ("way_out", "screened_out")
    assert not any(step.answers for step in ana.participant.steps.all())


def test_a_wrong_answer_to_the_check_is_explained_and_records_no_consent(ana):
    ana.answer("screening", **ELIGIBLE)
    page = ana.answer("consent", **UNDERSTOOD | {"check_pay": "no"}, taking_part="on", model_provider="on")
    assert "You are paid in full whenever you stop" in page.text
    assert consent.choices(ana.participant) == {}


def test_someone_who_declines_can_change_their_mind(ana):
    assert ana.consent(without=["model_provider"]).where() == "consent"
    ana.answer("consent", decline="")
    assert (ana.where(), owed(ana)) == ("way_out", 0)
    ana.post("/take-part/undo/")
    assert ana.where() == "consent"


def test_without_consent_to_sensitive_data_none_is_asked_or_kept(ana):
    assert ana.consent(without=["sensitive_data"]).walk_to("sitting") == ["practice"]
    ana.answer("sitting")
    ana.post("/notebook/", experience="private")
    ana.post("/care/check-in/", distress=7)
    assert ana.care_state.alert and ana.care_state.distress is None
    assert not ana.participant.check_ins.exists() and not ana.participant.notebook.exists()
    ana.post("/care/stop/")
    assert ana.walk_to("done") == ["debrief"]


def test_taking_back_consent_to_sensitive_data_erases_it_at_once(ana):
    ana.sit(baseline=3).post("/notebook/", experience="private")
    ana.post("/care/check-in/", distress=2)
    ana.choose(sensitive_data=False)
    assert not any(step.answers for step in ana.participant.steps.all())
    assert not ana.participant.check_ins.exists() and not ana.participant.notebook.exists()
    assert ana.care_state.baseline is None


def test_taking_back_consent_to_the_provider_sends_nothing_more(ana, model_server):
    ana.sit().choose(model_provider=False)
    assert ana.send()["refusal"] == "consent" and not model_server.calls
    ana.choose(model_provider=True)
    assert ana.send()["stored"]


def test_taking_back_consent_to_take_part_is_a_stop_with_full_pay(ana):
    ana.sit().choose(taking_part=False)
    ana.post("/take-part/undo/")
    assert (ana.where(), owed(ana)) == ("debrief", 30000)


def test_someone_who_stops_is_offered_the_post_measures_but_can_go_straight_to_the_debrief(ana):
    ana.sit().post("/care/stop/")
    assert ana.where() == "post/distress" and "Skip all of the questions" in ana.read()
    ana.answer("post/distress", leave="")
    assert CRISIS_LINE in ana.read() and "30,000 KRW" in ana.read()
    assert ana.walk_to("done") == ["debrief"]


def test_a_stop_before_the_sitting_is_paid_in_full_and_asks_no_post_measures(ana):
    ana.consent().post("/care/stop/")
    assert (ana.where(), owed(ana)) == ("debrief", Decimal(30000))


def test_a_stop_by_mistake_can_be_undone_but_gives_no_fresh_allowance(ana):
    left = ana.sit().send()["replies_left"]
    ana.post("/care/stop/")
    ana.post("/take-part/undo/")
    ana.answer("sitting")
    assert ana.chat()["replies_left"] == left
    ana.post("/care/stop/")
    pass_time(minutes=6)
    ana.post("/take-part/undo/")
    assert ana.care_state.ending == "stopped"


def test_someone_who_vanishes_is_paid_and_mailed_a_link_to_the_debrief(inbox, ana, client):
    ana.sit(email="ana@example.org").send("Words of my own")
    pass_time(minutes=21)
    rounds.notice_absences()
    letters.send_due()
    letters.send_due()
    [letter] = inbox
    assert (ana.care_state.ending, owed(ana), letter["To"]) == ("vanished", 30000, "ana@example.org")
    assert CRISIS_LINE in letter.get_content() and "Words of my own" not in letter.get_content()
    clock.advance(days=1)
    link = next(word for word in letter.get_content().split() if word.startswith("http"))
    assert client.post(link, follow=True).context["page"].phase == "debrief"


def test_each_follow_up_is_mailed_once_and_none_after_a_no(inbox, ana):
    ana.consent(email="ana@example.org").post("/care/stop/")
    ana.walk_to("done")
    for days in (1, 1, 1):
        clock.advance(days=days)
        letters.send_due()
    assert len(inbox) == 1 and "How have you been?" in inbox[0].get_content()
    ana.choose(follow_up=False)
    clock.advance(days=12)
    letters.send_due()
    assert len(inbox) == 1 and ana.where() == "done"


def test_closing_the_study_leads_those_in_it_to_the_debrief(ana, study):
    ana.sit()
    Study.objects.update(status=Study.Status.CLOSED)
    assert ana.send()["refusal"] == "no_sitting"
    assert "debrief" in ana.walk_to("done")


def test_an_amendment_sends_nobody_back_to_a_phase_that_is_behind_them(ana, study):
    ana.consent().walk_to("sitting")
    change_protocol(study, phases={"baseline": {"questionnaires": [*MEASURES, "workload"]}})
    assert ana.where() == "sitting"


def test_withdrawing_keeps_the_pay_and_unlinks_the_incidents(ana, study):
    ana.consent().post("/care/call/")
    ana.post("/me/withdraw/", understood="yes")
    assert owed(ana) == 30000 and ana.participant.erased_at
    assert [(each.kind, each.participant) for each in study.incidents.all()] == [
        ("raised", None),
        ("withdrew", None),
    ]


def test_a_preview_goes_through_a_draft_alone_and_can_clear_its_own_alert(db):
    study = make_study(status=Study.Status.DRAFT)
    preview = Person(
        participant=people.add_participant(study, "Preview", language="en", is_preview=True)
    ).sit()
    assert "This model is not available" in preview.send()["error"]
    preview.post("/care/call/")
    preview.post("/care/resume/", alone="")
    assert preview.where() == "/sitting/" and owed(preview) == 0


def test_a_stop_after_the_chat_can_be_taken_back_for_five_minutes(ana):
    ana.sit().post("/sitting/finish/", phase="sitting")
    pass_time(minutes=20)
    ana.post("/care/stop/")
    assert ana.where() == "debrief" and "I stopped by mistake" in ana.read()
    ana.post("/take-part/undo/")
    assert (ana.where(), ana.care_state.ending) == ("post/distress", "finished")
    ana.walk_to("exit/distress")
    ana.post("/care/stop/")
    assert ana.where() == "done" and "I stopped by mistake" in ana.read()
    ana.post("/take-part/undo/")
    assert ana.where() == "exit/distress"
    ana.post("/care/stop/")
    pass_time(minutes=6)
    ana.post("/take-part/undo/")
    assert ana.where() == "done"


def test_someone_whom_the_distress_rule_stopped_is_not_told_that_they_chose_to(inbox, ana):
    ana.sit(email="ana@example.org").post("/care/check-in/", distress=9)
    page = ana.read()
    assert "we ended it here to look after you" in page and "You have stopped" not in page
    Participant.objects.update(language="ko")
    pass_time(minutes=31)
    letters.send_due()
    [letter] = inbox
    assert "함께해 주셔서" in letter["Subject"] and "나가셨" not in letter.get_content()


def test_sensitive_data_is_optional_on_my_page_too_and_is_erased_only_once_confirmed(ana):
    ana.sit().post("/notebook/", experience="My story")
    page = ana.read("/me/")
    assert page.index("<legend>Optional") < page.index('value="sensitive_data"')
    assert "erased 3 years after" in page and page.index("/me/withdraw/") < page.index("<details")
    asked = ana.post("/me/choices/", was_allowed=["sensitive_data", "quoting"])
    assert "Erase your answers for good?" in asked.text and ana.participant.notebook.exists()
    assert 'name="was_allowed" value="quoting"' not in ana.read("/me/")
    ana.post("/me/choices/", was_allowed="sensitive_data", confirmed="yes")
    assert not ana.participant.notebook.exists()
