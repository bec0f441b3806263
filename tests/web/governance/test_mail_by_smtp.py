"""Mail to organisers, overseers and makers, as a real SMTP server receives it."""

from web.governance.oversight.governing import draft_example, freeze, url
from web.harness import frames
from web.harness.cast import client_for, make_participant, make_staff

from firsthand.web.core import clock
from firsthand.web.fieldwork.care import rounds
from firsthand.web.governance.disclosure import process, reminders
from firsthand.web.governance.overseeing import letters


def test_an_organiser_hears_of_an_unanswered_alert(study, inbox):
    make_staff("olive@example.org", study, "organiser")
    ana = make_participant(study, consenting=True)
    client_for(ana).post("/care/call/")
    clock.advance(minutes=5)
    rounds.escalate()
    [letter] = inbox
    assert letter["To"] == "olive@example.org" and study.title in letter["Subject"]
    body = letter.get_content()
    assert "실시간 현황" in body and url("care:board", study) in body and ana.pseudonym not in body


def test_an_overseer_hears_of_a_charter_to_approve(study, organiser, inbox):
    make_staff("vera@example.org", study, "overseer")
    draft_example(study)
    freeze(study, organiser)
    letters.send_due()
    [letter] = inbox
    assert letter["To"] == "vera@example.org" and url("oversight", study) in letter.get_content()


def test_the_maker_and_the_organiser_each_get_a_reminder_of_their_own(study, inbox):
    olive = make_staff("olive@example.org", study, "organiser")
    attempt = frames.make_finding(make_participant(study, consenting=True)).attempt.public_id
    about = {"title": "Ranks", "summary": "A flaw.", "maker": "Acme", "maker_email": "safety@acme.example"}
    disclosure = process.report(study, olive, attempts=[attempt], days=30, **about)
    clock.advance(days=7)
    reminders.send_due()
    bodies = {letter["To"]: letter.get_content() for letter in inbox}
    assert url("disclosure:detail", study, disclosure.public_id) in bodies["olive@example.org"]
    to_maker = bodies["safety@acme.example"]
    assert f"It may be published from {disclosure.embargo_until}" in to_maker and "결함" in to_maker
    assert "/studies/" not in to_maker and not any("Ranks" in each.as_string() for each in inbox)
