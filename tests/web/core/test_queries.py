from datetime import UTC, timedelta

import pytest
from django.db import IntegrityError
from django.db.models import CharField, DateTimeField
from django.db.models.signals import post_save
from web.harness.cast import make_participant, make_study

from firsthand.web.core import clock
from firsthand.web.core.queries import Prepared, Slot
from firsthand.web.core.writes import insert, save_fields
from firsthand.web.fieldwork.sittings.models import Draft
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Participant


def test_a_prepared_query_is_built_once_and_reads_fresh_rows_for_each_value(study):
    builds = []

    def build():
        builds.append(1)
        return Participant.objects.select_related("study").filter(
            pseudonym=Slot("name", CharField()), is_preview=False, joined_at__lt=Slot("by", DateTimeField())
        )

    named = Prepared(build)
    first, second = make_participant(study), make_participant(study)
    assert named(name=first.pseudonym, by=clock.now()) == [first]
    assert named(name=second.pseudonym, by=clock.now() - timedelta(minutes=1)) == []
    assert named.first(name="' OR 1=1 --", by=clock.now()) is None
    Participant.objects.update(language="ko")
    found = named.first(name=second.pseudonym, by=clock.now())
    assert (found, found.language, found.study.opened_at) == (second, "ko", study.opened_at)
    assert len(builds) == 1


def test_prepared_writes_reach_whoever_follows_saves(participant):
    heard = []

    def hear(created, update_fields, **signal):
        heard.append((created, update_fields))

    post_save.connect(hear, sender=Draft)
    try:
        save_fields({insert(Draft(participant=participant, name="heard")): ["values"]})
    finally:
        post_save.disconnect(hear, sender=Draft)
    assert heard == [(True, None), (False, {"values"})]


def test_prepared_writes_and_reads_agree_with_the_orm(participant):
    name = "'); -- %s \\ 한글"
    draft = insert(Draft(participant=participant, name=name, values={"text": name}))
    assert Draft.objects.get(name=name).values == {"text": name}
    draft.values = None
    save_fields({draft: ["values"]})

    def everything():
        return Draft.objects.select_related("participant__study", "participant__contact")

    def fields(row):
        return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}

    [made], [usual] = Prepared(everything)(), everything()
    for part in (lambda row: row, lambda row: row.participant, lambda row: row.participant.study):
        assert fields(part(made)) == fields(part(usual))
    assert made.values is None and made.participant.joined_at.tzinfo == UTC
    assert hasattr(made.participant, "contact") == hasattr(usual.participant, "contact")


def test_a_prepared_write_that_fails_undoes_its_whole_transaction(transactional_db):
    participant = make_participant(make_study())
    with pytest.raises(IntegrityError), locked(participant) as fresh:
        insert(Draft(participant=fresh, name="twice"))
        insert(Draft(participant=fresh, name="twice"))
    assert not Draft.objects.exists()
