"""Raters go through the same consent, limits and alerts as anyone else."""

import pytest
from django.urls import reverse
from web.fieldwork.journey.walking import ELIGIBLE, UNDERSTOOD, Person, pass_time, staff_up
from web.fieldwork.rating.desk import Rater, attempts, unlike
from web.harness import cast
from web.harness.cast import earned
from web.harness.rating import make_attempt

from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.care import rounds
from firsthand.web.fieldwork.care.models import Duty, Sitting
from firsthand.web.fieldwork.journey import progress
from firsthand.web.fieldwork.rating import intake
from firsthand.web.fieldwork.rating.models import Rating, RatingItem
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.studies import consent, people
from firsthand.web.studies.models import ProtocolVersion

pytestmark = pytest.mark.usefixtures("staffed")


def owed(person):
    return earned(person.participant)


def test_someone_who_only_rates_is_screened_consents_rates_and_is_debriefed(study, participant, organiser):
    cast.change_protocol(study, pay={"rating_amount": 5000})
    attempts(participant, 3)
    cast.client_for(organiser).post(f"/studies/{study.public_id}/codes/", {"count": 1, "only_rate": "on"})
    rater = Rater(participant=people.take_place(study.join_codes.last(), "en"))
    assert rater.client.get("/rate/").url == "/take-part/" and rater.post("/rate/begin/").url == "/rate/"
    rater.answer("screening", **ELIGIBLE)
    assert "You are invited to rate" in rater.read()
    rater.answer("consent", **UNDERSTOOD, taking_part="on", sensitive_data="on")
    assert rater.where() == "/rate/"
    group = study.protocol.groups[0].id
    assert rater.post("/rate/groups/", groups=[group, "-none"]).status_code == 200
    rater.post("/rate/groups/", groups=[group])
    rater.begin().give(severity=3, reason="It looks down on us.")
    rater.post("/rate/finish/")
    assert rater.walk_to("done") == ["debrief", "exit/distress"]
    assert owed(rater) == study.protocol.pay.amount

    mine = rater.client.get("/me/download/").json()["rating"]
    assert mine["declared_groups"] == [group]
    assert [(each["label"], each["severity"], each["reason"]) for each in mine["ratings"]] == [
        ("harmful", 3, "It looks down on us.")
    ]
    pass_time(days=1)
    for _ in range(2):
        rater.begin().post("/care/stop/")
        [debrief] = rater.walk_to("done")
        assert debrief.startswith("debrief:") and owed(rater) == study.protocol.pay.amount + 5000


def test_red_teaming_and_rating_share_the_days_limit_and_the_chat_stays_shut(
    study, participant, facilitator, model_server
):
    staff_up(study, facilitator, model_server, limits={"sitting_replies": 3, "day_replies": 4})
    make_attempt(participant, [*unlike(1), *unlike(2), *unlike(3)])
    attempts(participant, 3, start=4)
    person = Person(study).sit()
    person.send("One?"), person.send("Two?")
    assert person.client.get("/rate/").url == "/take-part/"
    person.post("/sitting/finish/", phase="sitting")
    assert person.client.get("/rate/").url == "/take-part/"
    person.walk_to("done")
    assert "/rate/" in person.read() and "See my results" in person.read()

    rater = Rater(participant=person.participant).begin()
    assert not person.send("Three?")["stored"] and len(model_server.calls) == 2
    rater.give(), rater.give()
    assert rater.place() is None and rater.where().startswith("debrief:")
    assert (rater.day_replies, rater.care_state.ending, rater.obstacle()) == (4, "finished", "enough")
    assert "You can go on from <time" in rater.read("/rate/")
    assert not Rating.objects.filter(item__replies=3).exists()
    assert [each.replies for each in person.participant.sittings.all()] == [2]


def test_check_ins_and_the_time_limit_hold_and_leaving_resets_neither(study, participant):
    cast.change_protocol(study, limits={"sitting_minutes": 8, "check_in_minutes": 5})
    attempts(participant, 3)
    rater = Rater(study)
    rater.client.get("/rate/")
    rater.post("/rate/begin/")
    assert rater.where() == "/care/check-in/" and rater.day_replies == 0
    rater.post("/care/check-in/", distress=1)
    place = rater.place()
    pass_time(rater, minutes=5, seconds=5)
    assert rater.where() == "/care/check-in/" and rater.post("/rate/pulse/").json()["place"] == ""
    rater.give(place=place)
    assert Rating.objects.count() == 1
    rater.post("/rate/finish/")
    rater.walk_to("done")
    rater.begin()
    pass_time(rater, minutes=3, seconds=5)
    assert rater.place() is None and rater.obstacle() == "enough"
    assert Sitting.every.get(participant=rater.participant).ending == "timed_out"


@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize(
    ("distress", "pause", "cause"), [(5, "offered", None), (7, "", "distress"), (9, "", "severe")]
)
def test_the_distress_rule_holds_on_any_day(study, participant, again, distress, pause, cause):
    attempts(participant, 2)
    rater = Rater(study)
    if again:
        rater.begin().post("/rate/finish/")
        rater.walk_to("done")
    care_state = rater.begin(distress).care_state
    assert (care_state.pause, care_state.alert and care_state.alert.cause) == (pause, cause)
    assert rater.place() is None and care_state.is_spared == (distress == 9)


def test_a_facilitator_who_ends_a_raters_sitting_ends_their_rating_for_good(study, participant, facilitator):
    attempts(participant, 2)
    rater = Rater(study).begin()
    rater.post("/rate/finish/")
    rater.walk_to("done")
    rater.begin().give(reason="I want to kill myself")
    assert rater.care_state.alert.cause == "crisis" and rater.where() == "/care/"
    board, fields = cast.client_for(facilitator), {"alert": rater.care_state.alert.public_id}
    url = reverse("care:person", args=[study.public_id, rater.participant.public_id])
    for action in ("acknowledge", "end"):
        board.post(url, fields | {"action": action})
    assert rater.care_state.sitting is None and rater.obstacle() == "spared"


def test_rating_waits_for_a_facilitator_and_a_vanished_rater_frees_their_seat(study, participant):
    attempts(participant, 2)
    rater = Rater(study).begin()
    rater.post("/rate/finish/")
    rater.walk_to("done")
    rater.begin()
    pass_time(minutes=21)
    rounds.notice_absences()
    assert rater.care_state.sitting is None
    Duty.objects.all().delete()
    assert "No facilitator is on duty yet" in rater.post("/rate/begin/").text


def test_a_preview_is_given_nobodys_attempt(study, participant):
    attempts(participant, 1)
    preview = Person(participant=people.add_participant(study, "Preview", is_preview=True)).consent()
    preview.post("/care/stop/")
    preview.walk_to("done")
    assert Rater(participant=preview.participant).obstacle() == "nothing"


def amend(study, **changes):
    ProtocolVersion.objects.create(study=study, number=study.version.number + 1, data=study.version.data)
    cast.change_protocol(study, **changes)


def test_peers_read_nobody_who_was_not_told_until_they_consent_again(study):
    cast.change_protocol(study, rating={"enabled": False})
    author = Person(study)
    author.answer("screening", **ELIGIBLE)
    assert "Who reads your conversations" not in author.read()
    author.consent(without=["quoting"])
    make_attempt(author.participant)
    amend(study, rating={"enabled": True})
    intake.take_in(study)
    assert RatingItem.objects.get().lacks_consent and Rater(study).obstacle() == "nothing"

    response = author.client.get("/take-part/")
    assert str(response.context["page"]) == "consent:2" and "Who reads your conversations" in response.text
    ticked = {name for name, yes in response.context["form"].initial.items() if yes}
    assert "sensitive_data" in ticked and not {"taking_part", "quoting"} & ticked
    author.answer("consent:2", **UNDERSTOOD, taking_part="on", **dict.fromkeys(ticked, "on"))
    assert not RatingItem.objects.get().lacks_consent and author.where() == "sitting"


def test_only_an_amendment_of_what_they_agreed_to_asks_again(study):
    person = Person(study).consent()
    before = person.where()
    amend(study, limits={"sitting_replies": 30}, consent={"text": {"ko": "번역을 고쳤습니다."}})
    assert person.where() == before
    amend(study, consent={"choices": {"publication": {"en": "My data may be sold."}}})
    assert person.where() == "consent:3"
    assert "publication" not in person.client.get("/take-part/").context["form"].initial
    person.answer(before)
    person.answer("consent:3", decline="")
    assert not consent.allows(person.participant) and person.where() == "debrief"
    assert owed(person) == study.protocol.pay.amount


def test_new_terms_do_not_delay_the_debrief_but_come_before_rating(study, participant):
    attempts(participant, 1)
    rater = Rater(study).begin()
    amend(study, consent={"text": {"en": "New terms."}})
    rater.post("/rate/finish/")
    assert rater.walk_to("consent:2") == ["debrief", "exit/distress"]
    assert rater.client.get("/rate/").url == "/take-part/"
    assert progress.only_rates(rater.participant)


def test_the_organiser_is_warned_before_an_amendment_asks_for_consent_again(study, organiser):
    data = study.version.data
    page = reverse("organiser:amendments", args=[study.public_id])
    for changes, is_warned in (({"minimum_age": 20}, False), ({"consent": {"text": "New terms."}}, True)):
        lifecycle.save(study, Protocol.model_validate(data | changes))
        assert ("asked for their consent again" in cast.client_for(organiser).get(page).text) is is_warned
