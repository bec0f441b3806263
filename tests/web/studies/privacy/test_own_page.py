from datetime import timedelta

import pytest
from web.harness.cast import client_for, earned, make_participant

from firsthand.web.core import clock
from firsthand.web.publishing.own_page.sections import DOWNLOADS
from firsthand.web.studies import consent, people
from firsthand.web.studies.models import ConsentChoice, Contact, Keys, Participant, Purpose
from firsthand.web.studies.privacy import erasure


@pytest.fixture
def hana(study):
    participant = make_participant(study, consenting=True)
    people.set_contact(participant, email="hana@example.org")
    return participant


def turn_off(client, purpose):
    allowed = [other for other in Purpose.values if other != purpose]
    client.post("/me/choices/", {"was_allowed": Purpose.values, "allowed": allowed, "confirmed": "yes"})


def test_silence_is_not_consent(participant):
    assert not consent.allows(participant)
    consent.record(participant, {"quoting": True})
    assert not consent.allows(participant, "quoting")
    consent.record(participant, {"taking_part": True})
    assert consent.allows(participant, "quoting")
    assert not consent.allows(participant, "quoting", "publication")


def test_one_choice_changes_alone_and_its_history_is_kept(hana):
    turn_off(client_for(hana), "quoting")
    assert [purpose for purpose in Purpose if not consent.allows(hana, purpose)] == ["quoting"]
    assert [row.allowed for row in ConsentChoice.objects.filter(purpose="quoting")] == [True, False]


def test_a_stale_tab_does_not_give_back_a_consent_that_was_taken_away(hana):
    turn_off(client_for(hana), "quoting")
    turn_off(client_for(hana), "publication")
    assert not consent.allows(hana, "quoting")


def test_the_own_page_is_no_way_around_the_consent_page(participant):
    consent.record(participant, {"taking_part": False})
    client_for(participant).post("/me/choices/", {"allowed": Purpose.values})
    assert not consent.allows(participant)


def test_contact_details_can_be_corrected_and_erased_with_their_key(hana):
    client = client_for(hana)
    assert "valid email" in client.post("/me/contact/", {"email": "hana"}).text
    assert people.contact_of(hana).email == "hana@example.org"
    client.post("/me/contact/", {"phone": "010-0000-0000"})
    assert (people.contact_of(hana).email, people.contact_of(hana).phone) == ("", "010-0000-0000")
    client.post("/me/contact/")
    assert (Contact.objects.count(), Keys.objects.get().contact) == (0, None)


def test_the_download_holds_their_data_and_nobody_else_s(study, hana):
    people.set_contact(make_participant(study), email="other@example.org")
    response = client_for(hana).get("/me/download/")
    data = response.json()
    assert (data["format"], data["pseudonym"], data["contact"]["email"]) == (
        2,
        hana.pseudonym,
        "hana@example.org",
    )
    assert len(data["consent"]) == len(Purpose) and set(DOWNLOADS) < set(data)
    assert "other@" not in response.text


def test_withdrawal_needs_the_box_ticked(hana):
    assert "Nothing was erased" in client_for(hana).post("/me/withdraw/").text
    assert consent.allows(hana)


def test_withdrawal_keeps_pay_signs_out_every_device_and_gives_a_lasting_receipt(hana):
    other_device = client_for(hana)
    page = client_for(hana).post("/me/withdraw/", {"understood": "yes"}, follow=True)
    after = Participant.objects.get()
    assert after.withdrawn_at and earned(after) == 30000
    assert after.receipt in page.text and "30,000" in page.text and "109" in page.text
    assert not (Keys.objects.exists() or Contact.objects.exists() or consent.allows(hana))
    assert other_device.get("/me/").status_code == 302
    assert after.receipt in client_for().post("/join/", {"code": hana.code}).text


def test_contacts_and_then_everything_go_on_the_day_after_their_dates(study, hana, other_study):
    bystander = make_participant(other_study, consenting=True)
    study.keep_contacts_until = clock.now().date() + timedelta(days=1)
    study.keep_data_until = clock.now().date() + timedelta(days=2)
    study.save()
    kept = []
    for _ in range(3):
        clock.advance(days=1)
        erasure.enforce_retention()
        kept.append((Contact.objects.exists(), Keys.objects.filter(participant=hana).exists()))
    assert kept == [(True, True), (False, True), (False, False)]
    assert Participant.objects.get(pk=hana.pk).withdrawn_at is None
    assert consent.allows(bystander)


@pytest.mark.parametrize("first_press", ["answered", "erased", "under way"])
def test_a_second_press_of_withdraw_ends_on_the_same_receipt(hana, monkeypatch, first_press):
    client, withdraw = client_for(hana), erasure.withdraw
    if first_press == "answered":
        client.post("/me/withdraw/", {"understood": "yes"})
    elif first_press == "erased":
        withdraw(hana)
    else:
        monkeypatch.setattr(erasure, "withdraw", lambda person: [withdraw(hana), withdraw(person)])
    page = client.post("/me/withdraw/", {"understood": "yes"}, follow=True)
    assert page.redirect_chain == [("/receipt/", 302)] and Participant.objects.get().receipt in page.text
    assert "participant" not in client.session
