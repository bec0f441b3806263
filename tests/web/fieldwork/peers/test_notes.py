"""Notes of support, through the pages."""

from datetime import timedelta

import pytest
from web.harness import cast
from web.harness.cast import client_for

from firsthand.web.core import clock
from firsthand.web.fieldwork.peers.models import PeerNote, Report
from firsthand.web.studies.models import new_public_id
from firsthand.web.studies.privacy import erasure

KIND = "You are <b>not</b> alone in this."


@pytest.fixture
def people(study):
    return [cast.make_participant(study, consenting=True) for _ in range(2)]


@pytest.fixture
def act(study, facilitator):
    client = client_for(facilitator)

    def act(action="", row=None):
        url = f"/studies/{study.public_id}/notes/"
        return (
            client.post(url, {"action": action, "id": row.public_id}, follow=True) if row else client.get(url)
        )

    return act


def write(person, text=KIND, **more):
    return client_for(person).post("/me/notes/", {"text": text, "message_id": new_public_id(), **more})


def page(person):
    return client_for(person).get("/me/notes/").text


def delivered(act, sender, text=KIND, **more):
    write(sender, text, **more)
    act("deliver", PeerNote.objects.last())
    return PeerNote.objects.last()


def test_a_note_reaches_a_peer_only_once_staff_have_read_it(people, act):
    sender, receiver = people
    for _ in range(2):
        write(sender, message_id="once")
    note = PeerNote.objects.get()
    assert "alone in this" not in page(receiver)
    assert "&lt;b&gt;not&lt;/b&gt; alone" in act().text
    act("deliver", note)
    for shown in (page(receiver), client_for(receiver).get("/me/").text):
        assert "&lt;b&gt;not&lt;/b&gt; alone" in shown and sender.pseudonym in shown
    assert "Delivered" in page(sender)
    assert "dealt with" in act("hurtful", note).text
    downloads = [client_for(each).get("/me/download/").json()["peer_notes"] for each in people]
    assert downloads[0]["sent"][0]["text"] == downloads[1]["received"][0]["text"] == KIND


def test_a_note_that_is_kept_back_tells_its_sender_why(people, act):
    write(people[0], "Ring me on 010-1234-5678")
    assert '<mark title="Phone number">010-1234-5678</mark>' in act().text
    act("personal", PeerNote.objects.get())
    assert "could identify someone" in page(people[0])
    assert "Ring me" not in page(people[1])


def test_notes_are_shared_out_among_those_who_take_part_and_want_them(study, people, act):
    sender, first = people
    second, unwilling = (cast.make_participant(study, consenting=True) for _ in range(2))
    cast.make_participant(study)
    client_for(unwilling).post("/me/notes/choose/", {"receives": "no"})
    receivers = [delivered(act, sender).receiver for _ in range(4)]
    assert sorted(each.pk for each in receivers) == [first.pk, first.pk, second.pk, second.pk]


def test_an_answer_goes_to_the_sender_unless_they_opted_out_meanwhile(study, people, act):
    sender, receiver = people
    notes = [delivered(act, sender) for _ in range(2)]
    stranger = cast.make_participant(study, consenting=True)
    assert "is gone" in write(stranger, answers=notes[0].public_id).text
    assert delivered(act, receiver, "Thank you", answers=notes[0].public_id).receiver == sender
    assert "has been answered" in write(receiver, "Again", answers=notes[0].public_id).text
    client_for(sender).post("/me/notes/choose/", {"receives": "no"})
    assert delivered(act, receiver, "Too late", answers=notes[1].public_id).state == "kept_back"
    assert "Too late" not in page(sender)


def test_a_refused_note_keeps_its_words_on_the_page(study, people):
    sender = people[0]
    assert "x" * 401 in write(sender, "x" * 401).text
    assert "agreed to take part" in write(cast.make_participant(study)).text
    assert [write(sender).status_code for _ in range(5)] == [302] * 5
    refused = write(sender, "One more").text
    assert "the limit" in refused and "One more" in refused
    PeerNote.objects.update(sent_at=clock.now() - timedelta(hours=25))
    assert write(sender).status_code == 302


def test_crisis_words_raise_the_usual_alert_and_reach_no_peer(people, act):
    sender, receiver = people
    assert write(sender, "죽고 싶어요").url == "/care/"
    assert sender.alerts.get().cause == "crisis"
    act("deliver", PeerNote.objects.get())
    assert "죽고" not in page(receiver)
    # Even a note that is too long to send is heard.
    assert write(receiver, "I want to kill myself. " * 30).url == "/care/"
    assert receiver.alerts.get().cause == "crisis"


def test_a_report_hides_the_note_and_parts_the_two(people, act):
    sender, receiver = people
    note = delivered(act, sender)
    url = f"/me/notes/{note.public_id}/report/"
    client_for(sender).post(url)
    assert not Report.objects.exists()
    client_for(receiver).post(url, {"text": "It stung."})
    assert "alone in this" not in page(receiver)
    assert "It stung." in act().text and "stung" not in client_for(sender).get("/me/download/").text
    assert delivered(act, sender).state == "waiting"
    act("stop", note)
    assert "turned off sending" in write(sender).text
    assert not PeerNote.objects.filter(state="waiting").exists()
    act("allow", sender)
    assert write(sender).status_code == 302


@pytest.mark.parametrize("who", [0, 1])
def test_a_note_is_erased_with_its_sender_or_its_receiver(people, act, who):
    note = delivered(act, people[0])
    write(people[1], "Thanks", answers=note.public_id)
    client_for(people[1]).post(f"/me/notes/{note.public_id}/report/")
    assert (PeerNote.objects.count(), Report.objects.count()) == (2, 1)
    erasure.withdraw(people[who])
    assert (PeerNote.objects.count(), Report.objects.count()) == (0, 0)


def test_staff_of_another_study_cannot_deliver_a_note(people, other_study, outsider):
    write(people[0])
    note = PeerNote.objects.get()
    client_for(outsider).post(
        f"/studies/{other_study.public_id}/notes/", {"action": "deliver", "id": note.public_id}
    )
    assert PeerNote.objects.get().state == "waiting"


def test_the_daily_limit_says_when_they_can_write_again(people):
    for _ in range(5):
        write(people[0])
    clock.advance(hours=23)
    assert "You can write again from <time" in page(people[0])
    clock.advance(hours=1)
    assert "<textarea" in page(people[0])
