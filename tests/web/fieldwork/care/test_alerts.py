"""What an alert means for rating and for a withdrawal, and what a backup shows of it."""

import re
from datetime import datetime

import pytest
from django.apps import apps
from web.fieldwork.journey.walking import Person, pass_time, staff_up
from web.harness.cast import client_for, make_participant
from web.harness.crisis import LIKELY, see_alert_through, words_at
from web.harness.rating import make_attempt

from firsthand.web.fieldwork.care import rounds
from firsthand.web.fieldwork.care.models import Flag
from firsthand.web.fieldwork.care.templatetags.wording import tappable


@pytest.fixture
def ana(study, facilitator, model_server):
    staff_up(study, facilitator, model_server)
    return Person(study).sit()


def test_someone_with_an_open_alert_is_not_invited_to_rate_and_cannot(ana, study, facilitator):
    make_attempt(make_participant(study))
    ana.send(LIKELY)
    ana.post("/care/stop/")
    ana.walk_to("done")
    assert "/rate/" not in ana.read()
    assert ana.client.get("/rate/").url == "/care/"
    ana.post("/rate/begin/")
    assert ana.care_state.sitting is None
    see_alert_through(facilitator, ana)
    assert "/rate/" in ana.read()


def test_the_board_says_what_became_of_an_escalated_alert_whose_participant_withdrew(ana, study, facilitator):
    ana.send(LIKELY)
    pass_time(ana, minutes=4)
    rounds.escalate()
    assert ana.care_state.alert.escalation
    receipt = ana.client.post("/me/withdraw/", {"understood": "yes"}, follow=True).text
    assert 'href="tel:109"' in receipt and 'href="tel:15770199"' in receipt
    farid, home = client_for(facilitator), f"/studies/{study.public_id}"
    board = farid.get(f"{home}/board/").text
    assert "Withdrew while an alert was open" in board and "suggests a crisis" in board
    assert ana.participant.pseudonym not in board
    assert "withdrew while their alert was open" in farid.get(f"{home}/watch/").text
    farid.post(f"{home}/withdrawn-alerts/", {"incident": re.findall(r'name="incident" value="(\d+)"', board)})
    assert "ithdrew" not in farid.get(f"{home}/board/").text + farid.get(f"{home}/watch/").text
    assert "Withdrew while an alert was open" in farid.get(f"{home}/incidents/").text


@pytest.mark.parametrize(
    ("contact", "numbers"),
    [
        ("1577-0199", ["15770199"]),
        ("+44 (0)20 7946 0000", ["+442079460000"]),
        ("(02) 123-4567", ["021234567"]),
        ("Call 109 or 1388, 24 hours", ["109", "1388"]),
        ("<b>Room 12</b>", []),
    ],
)
def test_each_number_in_a_crisis_line_can_be_tapped(contact, numbers):
    shown = tappable(contact)
    assert re.findall(r'href="tel:(.*?)"', shown) == numbers and "<b>" not in shown


def readable_rows(person):
    """What a backup's reader can tell of one person's rows: all but ids, and of the rest only the length."""

    def seen(name, value):
        if isinstance(value, bytes | memoryview):
            return len(value)
        is_arbitrary = name.endswith("id") or name in ("call", "digest", "pseudonym")
        return value is not None if is_arbitrary or isinstance(value, datetime | float) else value

    found = {}
    for model in apps.get_models():
        if any(field.name == "participant" for field in model._meta.fields):
            rows = model._base_manager.filter(participant=person.participant).order_by("pk").values()
            found[model._meta.label] = [
                {name: seen(name, value) for name, value in row.items()} for row in rows
            ]
    # Its length follows the minutes in which they were active.
    del found["care.CareState"][0]["spent"]
    return found


@pytest.mark.parametrize("level", ["doubtful", "likely"])
def test_without_the_key_crisis_words_look_like_a_call_for_a_person_or_like_nothing(ana, study, level):
    ben, text = Person(study).sit(), words_at(level)
    plain = "Is a regional college any good? Please tell me all about it."[: len(text)]
    ana.send(text)
    ben.post("/care/call/") if level == "likely" else ben.send(plain)
    for person, words in ((ana, text), (ben, plain)):
        person.post("/me/notes/", text=words, message_id="one")
    assert readable_rows(ana) == readable_rows(ben)
    for model in ("Alert", "Incident", "SupportMessage", "Flag"):
        kinds = {field.get_internal_type() for field in apps.get_model("care", model)._meta.fields}
        assert "DateTimeField" not in kinds
    ana.post("/me/community/write/minority/", text=f"{text}. " * 30)
    assert len({tuple(map(len, row)) for row in Flag.objects.values_list("facts", "words")}) == 1


def test_the_korean_emergency_numbers_can_be_tapped(study):
    page = client_for(make_participant(study, "ko")).get("/care/").text
    assert 'href="tel:112"' in page and 'href="tel:119"' in page
