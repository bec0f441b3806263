import pytest
from cryptography.exceptions import InvalidTag
from django.apps import apps
from django.db import IntegrityError, models
from hypothesis import given
from hypothesis import strategies as st
from web.harness.cast import make_participant

from firsthand.web.core import vault
from firsthand.web.core.fields import Sealed, Secret
from firsthand.web.governance.oversight.models import Act
from firsthand.web.studies import people
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Contact, Content, Keys, Participant
from firsthand.web.studies.privacy import erasure

KEY = bytes(range(32))


@given(st.recursive(st.none() | st.integers() | st.text(), lambda inner: st.dictionaries(st.text(), inner)))
def test_what_is_sealed_comes_back(value):
    assert vault.unseal(KEY, vault.seal(KEY, value)) == value


def test_a_score_shows_neither_in_its_length_nor_by_repeating():
    sealed = [vault.seal(KEY, score) for score in (0, 0, 10, None)]
    assert len(set(sealed)) == 4 and len(set(map(len, sealed))) == 1


def test_one_person_s_key_opens_nothing_of_another_s(study, participant):
    other = make_participant(study)
    people.set_contact(participant, email="hana@example.org")
    stored = Contact.objects.values_list("email", flat=True).get()
    assert vault.unseal(participant.key("contact"), stored) == "hana@example.org"
    for wrong in (other.key("contact"), participant.key("research")):
        with pytest.raises(InvalidTag):
            vault.unseal(wrong, stored)


def test_the_database_alone_unlocks_no_key(participant, settings):
    assert participant.key("research") not in bytes(Keys.objects.get().research)
    settings.MASTER_KEY = KEY
    with pytest.raises(InvalidTag):
        participant.key("research")


def test_plain_text_cannot_reach_a_sealed_column(db):
    with pytest.raises(TypeError, match="is encrypted"):
        Contact.objects.update(email="hana@example.org")


def test_a_stale_copy_cannot_undo_a_withdrawal(participant):
    erasure.withdraw(participant)
    with pytest.raises(TypeError, match="update_fields"):
        participant.save()
    with pytest.raises(vault.Erased), locked(participant):
        pass


def test_no_app_keeps_free_text_about_a_participant_unsealed_or_blocks_their_erasure():
    for model in apps.get_models():
        fields = model._meta.concrete_fields
        links = [
            field
            for field in fields
            if field.is_relation and issubclass(field.related_model, Content | Participant)
        ]
        # The next test shows that an act cannot hold both.
        if links and model is not Act:
            assert [field for field in fields if isinstance(field, models.TextField | models.JSONField)] == []
        for link in links:
            assert link.remote_field.on_delete in (models.CASCADE, models.SET_NULL), link


def test_an_act_about_a_participant_holds_no_text(participant):
    with pytest.raises(IntegrityError):
        participant.study.acts.create(kind=Act.Kind.WITHDREW, participant=participant, text="She asked.")


def test_every_sealed_field_leads_to_a_participant():
    for model in apps.get_models():
        for field in model._meta.concrete_fields:
            if isinstance(field, Sealed) and not isinstance(field, Secret):
                owner = model
                for step in field.owner.split("."):
                    owner = owner._meta.get_field(step).related_model
                assert owner is Participant, field
