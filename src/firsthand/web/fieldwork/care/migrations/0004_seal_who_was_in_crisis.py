"""Seal all that showed, without the key, who wrote crisis words. Stored words are listed for the screen."""

from datetime import datetime
from typing import Any

from django.db import migrations

from firsthand.web.core import vault
from firsthand.web.core.fields import Ciphertext
from firsthand.web.fieldwork.care import flags, rolling
from firsthand.web.fieldwork.care.fields import Facts, Words

# By model, the sealed field that each plain one becomes.
SEALED = {
    "Alert": {
        "plain_cause": "cause",
        "raised_at": "raised",
        "acknowledged_at": "acknowledged",
        "decided_at": "decided",
    },
    "Incident": {"plain_cause": "cause", "at": "happened"},
    "Note": {"at": "written"},
}


def _text(value: str | datetime) -> str:
    return value.isoformat(timespec="microseconds") if isinstance(value, datetime) else value


def _sealed(key: bytes, value: Any, block: int = vault.BLOCK) -> Ciphertext:
    return Ciphertext(vault.seal(key, value, block))


def _key_of(apps: Any, participant: int) -> bytes:
    return vault.unwrap(apps.get_model("studies", "Keys").objects.get(pk=participant).research)


def seal_alerts(apps: Any, schema_editor: Any) -> None:
    for model, names in SEALED.items():
        rows = apps.get_model("care", model).objects
        for row in list(rows.values("pk", *names)):
            key = vault.derived_key("secrets")
            sealed = {new: _sealed(key, _text(row[old])) for old, new in names.items() if row[old]}
            rows.filter(pk=row["pk"]).update(**sealed)


def roll_days(apps: Any, schema_editor: Any) -> None:
    """Only a day's totals were kept, so they count from when the person was last seen."""
    standings = apps.get_model("care", "Standing").objects
    columns = ("pk", "participant", "seen_at", "day_seconds", "day_replies")
    for pk, participant, *day in list(standings.values_list(*columns)):
        standings.filter(pk=pk).update(spent=_sealed(_key_of(apps, participant), rolling.adding([], *day)))


def hide_held_words(apps: Any, schema_editor: Any) -> None:
    """A message that was never sent leaves the table of turns. A peer note goes back to the moderators."""
    held = apps.get_model("sittings", "Turn").objects.filter(call="")
    columns = ("participant", "participant__study", "message_id", "attempt__model", "sent_at", "text")
    for participant, study, message_id, model, at, sealed in list(held.values_list(*columns)):
        key = _key_of(apps, participant)
        text = vault.unseal(key, sealed) if sealed else ""
        facts = {
            "participant": participant,
            "text": flags.text_mark(text),
            "at": _text(at),
            "state": "unsent",
        }
        facts |= {"source": "chat", "level": "likely", "message_id": message_id, "model": model, "idea": ""}
        rows = apps.get_model("care", "Flag").objects
        flag = _without_words(rows.model, study, participant)
        rows.filter(pk=flag).update(
            facts=_sealed(vault.derived_key("secrets"), facts, Facts.block),
            words=_sealed(key, text, Words.block),
        )
    held.delete()
    notes = apps.get_model("peers", "Note").objects.filter(reason="crisis")
    notes.update(state="waiting", reason="", decided_at=None)


def _without_words(model: Any, study: int, participant: int) -> int:
    marks = {"writer_mark": flags.writer_mark(participant), "state_mark": flags.state_mark(study, "unsent")}
    return int(model.objects.create(study_id=study, **marks).pk)


def list_unscreened(apps: Any, schema_editor: Any) -> None:
    unscreened = apps.get_model("care", "Unscreened")
    people = apps.get_model("studies", "Participant").objects.filter(erased_at=None, is_preview=False)
    posts = apps.get_model("oversight", "Post").objects.all()
    writers = [*people.values_list("study", "pk"), *set(posts.values_list("study"))]
    unscreened.objects.bulk_create(
        unscreened(study_id=study, participant_id=person[0] if person else None) for study, *person in writers
    )


class Migration(migrations.Migration):
    dependencies = [
        ("care", "0003_sealed_fields"),
        ("findings", "0002_lapse"),
        ("oversight", "0003_moderation_and_mail"),
        ("peers", "0001_initial"),
        ("sittings", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(step) for step in (seal_alerts, roll_days, hide_held_words, list_unscreened)
    ]
