from web.fieldwork.journey.walking import Person, pass_time, staff_up
from web.governance.oversight.governing import logged, post, read, url
from web.harness.cast import change_protocol, client_for, make_participant, make_staff

from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.studies.signin.links import invitation_link


def test_no_route_makes_one_person_both_overseer_and_organiser(study, organiser, overseer):
    for person, role in ((organiser, "overseer"), (overseer, "organiser"), (overseer, "facilitator")):
        assert client_for(person).post(invitation_link(study, role, by=organiser)).status_code == 409
    post(organiser, "organiser:roles", study, member=organiser.pk, roles=["organiser", "overseer"])
    post(organiser, "organiser:roles", study, member=overseer.pk, roles=["organiser"])
    post(organiser, "organiser:roles", study, member=overseer.pk, remove="")
    assert (study.roles_of(organiser), study.roles_of(overseer)) == ({"organiser"}, {"overseer"})
    post(overseer, "resign", study, text="No time.")
    assert client_for(overseer).post(invitation_link(study, "organiser", by=organiser)).status_code == 409


def test_an_invited_overseer_is_removed_only_with_a_published_reason(study, organiser):
    person = make_staff("vera")
    client_for(person).post(invitation_link(study, "overseer", by=organiser))
    post(person, "statement", study, text="I have doubts.")
    assert post(organiser, "remove", study, person.pk, text=" ").status_code == 422
    post(organiser, "remove", study, person.pk, text="She is paid by the maker.")
    assert [(each["action"], each["reason"]) for each in logged(study, "oversight")] == [
        ("appointed", ""),
        ("removed", "She is paid by the maker."),
    ]
    assert not study.roles_of(person) and "I have doubts." in read(organiser, "oversight", study)


def test_a_pause_closes_every_chat_and_leaves_the_ways_out(
    study, organiser, facilitator, overseer, model_server
):
    staff_up(study, facilitator, model_server)
    ana, ben = Person(study).sit(), Person(study).sit()
    post(overseer, "pause", study)
    ana.post("/care/resume/", alone="")
    assert {ana.send()["refusal"], ben.send()["refusal"]} == {"study_paused"} and not model_server.calls
    assert "The study is paused" in ana.read("/sitting/")
    seconds = ana.care_state.sitting.seconds
    pass_time(ana, ben, minutes=2)
    assert ana.care_state.sitting.seconds == seconds

    ben.post("/care/stop/")
    ben.walk_to("debrief")
    ben.post("/care/call/")
    assert ben.care_state.alert

    assert post(organiser, "resume", study, text="Go on.").status_code == 404
    assert post(organiser, "remove", study, overseer.pk, text="In the way.").status_code == 422
    post(overseer, "resume", study, text="Checked.")
    assert ana.send()["stored"]
    assert [each["action"] for each in logged(study, "oversight")] == ["appointed", "paused", "resumed"]


def test_a_protocol_amendment_waits_for_the_overseer(study, organiser, facilitator, overseer, model_server):
    staff_up(study, facilitator, model_server, contact="Us", care={"crisis_lines_confirmed": True})
    data = study.protocol.model_dump(mode="json")
    data["limits"]["sitting_minutes"] = 50
    changed = Protocol.model_validate(data)
    lifecycle.save(study, changed)
    seen = lifecycle.fingerprint(changed)
    assert lifecycle.amend(study, seen, reason="Longer.", by=organiser) is None and study.version.number == 1
    post(organiser, "organiser:amendments", study, seen=seen, reason="Longer.")
    name = study.submissions.get().public_id
    assert study.protocol.limits.sitting_minutes == 45 and "<ins>50</ins>" in read(
        overseer, "review", study, name
    )
    assert "At most 45 minutes" in read(overseer, "ethics", study)
    post(overseer, "review", study, name, decision="approve")
    assert (study.protocol, study.version.author) == (changed, organiser)
    assert "At most 50 minutes" in read(overseer, "ethics", study)


def test_well_being_shows_no_small_group_and_no_newest_answer(study, overseer):
    means = []
    for level in (1, 2, 3, 4, 5, 10):
        person = make_participant(study, consenting=True)
        Step.objects.create(
            participant=person,
            phase="post",
            questionnaire="distress",
            protocol_version=1,
            answers={"distress": level},
        )
        means.append(client_for(overseer).get(url("well_being", study)).context["distress"][1]["mean"])
    assert means == [None] * 4 + [3, 3]
    Person(participant=person).post("/care/call/")
    page = read(overseer, "well_being", study)
    assert "Alert raised" in page and "Fewer than 5" in page and person.pseudonym not in page


def test_the_ethics_pack_follows_the_protocol(study, organiser):
    model = {"id": "a", "name": "A", "model": "openai:x", "base_url": "https://models.example/v1"}
    change_protocol(study, models=[model], distress={"pause_at": 6}, consent={"text": {"en": "Read <this>."}})
    pack = client_for(organiser).get(f"/studies/{study.public_id}/oversight/ethics/?download").text
    item = study.protocol.questionnaire("distress").items[0].text.pick("en")
    for expected in (
        "Messages go to models.example",
        "At 6 the chat pauses",
        "Read &lt;this&gt;.",
        item,
        "Risks",
        "read by 2 raters",
        "at most 45 minutes and 60 replies",
        "notes of support",
    ):
        assert expected in pack
    change_protocol(study, rating={"enabled": False})
    unrated = read(organiser, "ethics", study)
    assert "no participant reads another" in unrated and "Raters read" not in unrated
    assert "<link" not in pack and "<script" not in pack
