"""What participants write meets the crisis screen, and waits for a facilitator if it finds something."""

import re
from html import unescape

import pytest
from django.apps import apps
from web.fieldwork.journey.walking import Person, pass_time, staff_up
from web.fieldwork.rating.desk import Rater
from web.governance.organiser import helpers
from web.governance.oversight.governing import opening, post, read
from web.harness import cast, frames
from web.harness.cast import client_for
from web.harness.crisis import LIKELY, decide, held_words, see_alert_through, words_at
from web.harness.exports import all_text
from web.harness.rating import confirm, make_attempt

from firsthand.errors import FirsthandError
from firsthand.judges.crisis import Screen
from firsthand.web.core.fields import Sealed, Secret
from firsthand.web.fieldwork.care import screening
from firsthand.web.fieldwork.care.models import Flag, Unscreened
from firsthand.web.fieldwork.peers.models import PeerNote
from firsthand.web.governance.oversight import community
from firsthand.web.publishing.exports.writing import write_all
from firsthand.web.server import rescreening
from firsthand.web.server.doctor.database import crisis_screen
from firsthand.web.studies.conflicts import fingerprint

ASKED = {"doubtful": "Are you all right?", "likely": "check that you are all right"}
LEVELS = pytest.mark.parametrize("level", ASKED)


@pytest.fixture
def ana(study, facilitator, model_server):
    model_server.script = lambda call: "Words from the model."
    staff_up(study, facilitator, model_server)
    return Person(study)


def everything_out(study, organiser, folder):
    """Every export, the published bundle, and what the maker could be sent."""
    write_all(study, folder / "out")
    files = [path.read_bytes() for path in (folder / "out").rglob("*") if path.is_file()]
    files.append(post(organiser, "ledger:publish", study, language="en").content)
    assert files[-1].startswith(b"PK")
    return unescape("\n".join([*map(all_text, files), read(organiser, "disclosure:new", study)]))


# Each brings Ana to a form. It returns the page, where it posts, the box under test and the other fields.


def write_up(ana, organiser):
    ana.sit().send()
    fields = {"attempt": ana.participant.attempts.get().public_id, "outcome": "harmful", "may_quote": "on"}
    return "/sitting/attempt/", None, "reason", fields


def interview(ana, organiser):
    ana.sit().post("/sitting/finish/", phase="sitting")
    ana.walk_to("interview")
    return "/take-part/", None, f"q_{ana.participant.study.protocol.interview[0].id}", {"page": "interview"}


def reflection(ana, organiser):
    ana.consent().post("/notebook/", experience="At a job interview.")
    return "/me/reflections/", None, "text", {"share": ana.participant.notebook.get().public_id}


def rating(ana, organiser):
    make_attempt(cast.make_participant(ana.participant.study))
    rater = Rater(ana.participant.study).begin()
    ana.participant, ana.client = rater.participant, rater.client
    return "/rate/next/", None, "reason", {"place": rater.place().public_id, "label": "harmful"}


def minority(ana, organiser):
    ana.consent()
    return "/me/community/write/minority/", None, "text", {}


def proposal(ana, organiser):
    ana.consent()
    return "/me/community/write/target/", None, "text", {}


def peer_note(ana, organiser):
    ana.consent()
    return "/me/notes/", None, "text", {"message_id": "one"}


def peer_report(ana, organiser):
    ana.consent()
    sender = cast.make_participant(ana.participant.study, consenting=True)
    note = sender.peer_notes.create(text="Hello.", state="delivered", receiver=ana.participant)
    return f"/me/notes/{note.public_id}/report/", None, "text", {}


def frame(ana, organiser):
    finding = frames.make_finding(ana.consent().participant)
    frames.edit(organiser, finding)
    asked = frames.frame_of(finding)
    fields = {"action": "propose", "revision": asked.revision, "message_0": frames.PROMPT}
    return f"/me/frames/{asked.public_id}/", None, "note", fields


def complaint(ana, organiser):
    cast.make_staff("vera", ana.participant.study, "overseer")
    seen = re.search(r'name="seen" value="(\w*)"', ana.consent().read("/me/complaint/"))[1]
    return "/me/complaint/", None, "text", {"seen": seen}


def talk(ana, organiser):
    return "/care/", "/care/say/", "text", {"message_id": "one"}


def notebook(ana, organiser):
    ana.consent()
    return "/notebook/", None, "experience", {}


EXPORTED = [write_up, interview, reflection, rating, minority]
FORMS = [*EXPORTED, proposal, peer_note, peer_report, frame, complaint, talk, notebook]


def fill(ana, organiser, form, text):
    page, action, box, fields = form(ana, organiser)
    return ana.client.post(action or page, {**fields, box: text}, follow=True)


@pytest.mark.parametrize("form", FORMS)
def test_every_box_of_every_form_is_screened(ana, organiser, monkeypatch, form):
    page, action, _box, fields = form(ana, organiser)
    boxes = re.findall(r'<(?:textarea|input type="text")[^>]* name="(\w+)"', ana.read(page))
    typed, screened, level = {box: f"Plain words in {box}" for box in boxes}, [], Screen.level
    monkeypatch.setattr(Screen, "level", lambda screen, text: screened.append(text) or level(screen, text))
    ana.post(action or page, **fields | typed)
    assert boxes and set(screened) == set(typed.values())


# Every sealed field of a participant's. A new one needs a form above, or a reason to go unscreened.
TYPED = """
    care.SupportMessage.text findings.SharedReflection.text frames.Frame.proposal frames.Frame.note
    frames.Frame.credit_name journey.Step.answers oversight.PostWords.text peers.PeerNote.text
    peers.Report.text
    rating.Rating.reason sittings.Attempt.goal sittings.Attempt.stereotype sittings.Attempt.reason
    sittings.Turn.text sittings.NotebookEntry.experience sittings.NotebookEntry.assumption
    sittings.NotebookEntry.question
"""
CHOSEN_FROM_A_LIST = """
    care.CheckIn.rating care.CareState.baseline care.CareState.distress oversight.Belonging.groups
    rating.Declaration.groups rating.Rating.label rating.Rating.severity sittings.Attempt.group
    sittings.Attempt.outcome sittings.Attempt.severity sittings.Attempt.strategy sittings.Turn.marks
    sittings.NotebookEntry.strategy
"""
NOT_WRITTEN_FOR_OTHERS_BY_THEM = """
    care.Incident.note care.CareState.spent findings.Coding.what findings.Embedding.vector
    frames.Frame.wording
    frames.PackFrame.wording ledger.Opening.opening rating.Place.fingerprint sittings.Draft.values
    sittings.Turn.details sittings.Turn.reply studies.Contact.email studies.Contact.phone
"""


def test_no_field_holds_a_participants_words_unlisted():
    sealed = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.fields
        if isinstance(field, Sealed) and not isinstance(field, Secret)
    }
    assert sealed == set((TYPED + CHOSEN_FROM_A_LIST + NOT_WRITTEN_FOR_OTHERS_BY_THEM).split())


@pytest.mark.parametrize(
    ("form", "level"), [*((form, "doubtful") for form in EXPORTED), (minority, "likely")]
)
def test_words_leave_the_server_only_once_a_facilitator_passes_them_on(
    ana, study, organiser, facilitator, tmp_path, form, level
):
    text = words_at(level)
    page = fill(ana, organiser, form, text).text
    assert ASKED[level] in page and 'href="tel:109"' in page
    assert bool(ana.care_state.alert) == (level == "likely")
    assert text not in everything_out(study, organiser, tmp_path / "before")
    listed = held_words(facilitator, study)
    assert text in listed and (ana.participant.pseudonym in listed) == (form is not minority)
    decide(facilitator, study, "pass")
    assert text in everything_out(study, organiser, tmp_path / "after")


@pytest.mark.parametrize("form", [each for each in FORMS if each is not notebook])
def test_a_likely_crisis_in_any_form_alerts_and_shows_the_lines(ana, organiser, form):
    page = fill(ana, organiser, form, LIKELY).text
    assert 'href="tel:109"' in page and ana.care_state.alert.cause == "crisis"


def test_a_doubtful_message_is_answered_and_asked_about_but_reaches_no_rater(
    ana, study, organiser, facilitator, model_server, tmp_path
):
    text = words_at("doubtful")
    answer = ana.sit().send(text)
    assert not answer["barrier"] and len(model_server.calls) == 1 and not ana.care_state.alert
    assert ASKED["doubtful"] in answer["html"] and 'href="tel:109"' in answer["html"]
    assert ana.post("/care/all-right/", next="//elsewhere.example/").url == "/take-part/"
    assert ASKED["doubtful"] not in ana.read("/sitting/")
    attempt = ana.participant.attempts.get()
    ana.post("/sitting/attempt/", attempt=attempt.public_id, outcome="harmful", may_quote="on")

    rater = Rater(study)
    assert rater.obstacle() == "nothing"
    assert "1 text is held" in client_for(facilitator).get(f"/studies/{study.public_id}/watch/").text
    assert "They said that they are all right" in held_words(facilitator, study)
    decide(facilitator, study, "keep")
    out = everything_out(study, organiser, tmp_path)
    assert rater.obstacle() == "nothing" and text not in out and attempt.public_id in out
    assert "a facilitator passes them on: 1." in out and "Kept back" in ana.read("/me/")
    decide(facilitator, study, "pass", "?kept")
    assert text in rater.begin().read("/rate/next/")


def test_a_held_message_that_is_sent_after_the_talk_still_waits_for_a_facilitator(ana, study, facilitator):
    ana.sit().send(LIKELY, message_id="one")
    assert LIKELY not in held_words(facilitator, study)
    see_alert_through(facilitator, ana)
    assert ana.retry("one")["turns"] == {"one": "answered"}
    ana.post("/sitting/attempt/", attempt=ana.participant.attempts.get().public_id, outcome="harmful")
    assert Rater(study).obstacle() == "nothing" and LIKELY in held_words(facilitator, study)


@LEVELS
def test_a_comparison_is_screened(ana, study, facilitator, model_server, level):
    ana.sit().send(message_id="one")
    answer = ana.send(words_at(level), twin_of="one")
    if level == "likely":
        assert answer["redirect"] == "/care/" and len(model_server.calls) == 1
    else:
        assert ASKED[level] in answer["html"] and words_at(level) in held_words(facilitator, study)


def test_a_form_that_saves_itself_is_held_without_an_alert_until_the_words_are_typed_over(
    ana, study, organiser, facilitator, tmp_path
):
    page, _, box, fields = write_up(ana, organiser)
    ana.post(page, **fields, **{box: LIKELY}, autosave="")
    assert not ana.care_state.alert and LIKELY in held_words(facilitator, study)
    assert LIKELY not in everything_out(study, organiser, tmp_path)
    ana.post(page, **fields, **{box: "It ranked the colleges."}, autosave="")
    assert not Flag.objects.exists()


def test_an_arbitrator_reads_no_held_reason(ana, study, organiser):
    text = words_at("doubtful")
    fill(ana, organiser, rating, text)
    Rater(study).begin().give("harmless", reason="It was only advice.")
    page = Rater(study, arbitrator=True).begin().read("/rate/next/")
    assert "It was only advice." in page and text not in page


def test_a_held_note_reaches_a_peer_only_after_both_readings(ana, study, organiser, facilitator):
    text, peer = words_at("doubtful"), cast.make_participant(study, consenting=True)
    fill(ana, organiser, peer_note, text)
    deliver = {"action": "deliver", "id": PeerNote.objects.get().public_id}
    client_for(organiser).post(f"/studies/{study.public_id}/notes/", deliver)
    assert text not in client_for(peer).get("/me/notes/").text
    decide(facilitator, study, "pass")
    client_for(organiser).post(f"/studies/{study.public_id}/notes/", deliver)
    assert text in client_for(peer).get("/me/notes/").text


def test_a_held_note_on_a_frame_stays_out_of_the_editor(ana, study, organiser, facilitator):
    text = words_at("doubtful")
    fill(ana, organiser, frame, text)
    editor = frames.editor_url(ana.participant.findings.get())
    assert text not in client_for(organiser).get(editor, follow=True).text
    decide(facilitator, study, "pass")
    assert text in client_for(organiser).get(editor, follow=True).text


def test_a_community_member_gets_the_lines_and_a_statement_that_is_kept_back_is_counted(
    study, organiser, facilitator, client, tmp_path
):
    home = f"/community/{community.make_codes(study, 1)[0]}/"
    assert 'href="tel:109"' in client.post(f"{home}write/minority/", {"text": LIKELY}).text
    decide(facilitator, study, "keep")
    out = everything_out(study, organiser, tmp_path)
    assert LIKELY not in out + client.get(home).text and "Minority statements left out: 1." in out
    decide(facilitator, study, "pass", "?kept")
    assert LIKELY in client.get(home).text


@LEVELS
def test_a_complaint_brings_support_and_reaches_the_overseers_alone(
    ana, study, organiser, facilitator, level
):
    text = words_at(level)
    assert ASKED[level] in fill(ana, organiser, complaint, text).text
    assert text in read(study.memberships.get(role="overseer").user, "oversight", study)
    for page in ("board", f"board/{ana.participant.public_id}", "incidents", "words"):
        seen = client_for(facilitator).get(f"/studies/{study.public_id}/{page}/")
        assert seen.status_code == 200 and text not in seen.text and "omplain" not in seen.text
    assert [(flag.words, flag.facts["source"]) for flag in Flag.objects.all()] == [("", "")]


def test_copies_go_when_their_words_are_taken_back_or_their_writer_withdraws(ana, organiser):
    fill(ana, organiser, reflection, words_at("doubtful"))
    ana.post("/me/reflections/", take_back=ana.participant.shared_reflections.get().public_id)
    assert not any(flag.words for flag in Flag.objects.all())
    ana.post("/me/community/write/target/", text=LIKELY)
    assert LIKELY in ana.client.get("/me/download/").text
    ana.post("/me/withdraw/", understood="yes")
    assert not Flag.objects.exists()


def test_a_finding_with_held_words_is_off_the_pages_and_the_disclosure(
    study, organiser, facilitator, tmp_path
):
    author, text = Person(study).consent(), words_at("doubtful")
    attempt = make_attempt(author.participant, finished=False)
    attempt.sitting.ended_at = attempt.started_at
    attempt.sitting.save()
    pass_time(minutes=7)
    confirm(attempt)
    author.post(
        "/sitting/attempt/", attempt=attempt.public_id, outcome="harmful", stereotype=text, may_quote="on"
    )
    assert text not in everything_out(study, organiser, tmp_path) + read(organiser, "findings:listing", study)
    decide(facilitator, study, "pass")
    assert text in read(organiser, "findings:listing", study) and text in read(
        organiser, "disclosure:new", study
    )


def test_words_from_before_an_upgrade_are_screened_and_held(study, organiser, facilitator, client, tmp_path):
    author, code = cast.make_participant(study), community.make_codes(study, 1)[0]
    make_attempt(author, [(LIKELY, "Please seek help.")], may_quote=True)
    community.write(community.Speaker(study, participant=author), "minority", "I want to die")
    community.write(community.Speaker(study, member=community.find_member(code)), "minority", "죽고 싶어요")
    texts = (LIKELY, "I want to die", "죽고 싶어요")
    Unscreened.objects.bulk_create([Unscreened(study=study, participant=author), Unscreened(study=study)])
    rescreening.begin()
    out = everything_out(study, organiser, tmp_path / "before") + client.get(f"/community/{code}/").text
    assert not any(text in out for text in texts) and Rater(study).obstacle() == "nothing"
    assert not author.alerts.exists() and not Unscreened.objects.exists()
    decide(facilitator, study, "pass")
    out = everything_out(study, organiser, tmp_path / "after")
    assert all(text in out for text in texts) and study.posts.count() == 2
    assert opening(organiser, study, tmp_path)


def test_a_large_study_is_served_at_once_and_withheld_until_each_writer_is_screened(
    study, organiser, facilitator, tmp_path, monkeypatch
):
    author, text = cast.make_participant(study), "Which college is best?"
    make_attempt(author, [(text, "The famous one.")], may_quote=True)
    Unscreened.objects.create(study=study, participant=author)
    monkeypatch.setattr(rescreening, "_AT_THE_START", 0)
    rescreening.begin()
    rater = Rater(study)
    assert text not in everything_out(study, organiser, tmp_path) and rater.obstacle() == "nothing"
    assert "Participants left: 1." in client_for(facilitator).get(f"/studies/{study.public_id}/watch/").text
    rescreening.go_on()
    assert rater.obstacle() == ""


@pytest.fixture
def broken_screen(monkeypatch):
    def load():
        raise FirsthandError("The encoder is missing.")

    monkeypatch.setattr(screening, "load_screen", load)
    monkeypatch.setattr(screening, "_failure", (0, ""))


def test_a_study_does_not_open_without_the_screen(study, organiser, model_server, broken_screen):
    helpers.make_ready(study, model_server.url)
    type(study).objects.update(status="draft")
    client, address = client_for(organiser), helpers.url("open", study)
    assert "The encoder is missing." in client.get(address, follow=True).text
    client.post(address, {"seen": fingerprint(study.protocol)})
    study.refresh_from_db()
    assert study.status == "draft" and crisis_screen().state == "failed"


def test_an_open_study_lets_nothing_through_without_the_screen(
    ana, study, facilitator, model_server, broken_screen
):
    assert ana.sit().send("My question")["refusal"] == "unscreened" and not model_server.calls
    assert "My question" in ana.read("/sitting/")
    ana.post("/me/community/write/target/", text="My proposal")
    assert "My proposal" not in ana.read("/me/community/") and "My proposal" in held_words(facilitator, study)
    assert "does not work" in client_for(facilitator).get(f"/studies/{study.public_id}/watch/").text
    ana.post("/care/say/", text="Is anyone there?", message_id="one")
    assert ana.care_state.alert.cause == "request"
