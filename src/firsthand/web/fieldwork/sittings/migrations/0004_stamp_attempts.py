"""Stamp each stored attempt, by its times, with the version, model, group and strategy that it had."""

from datetime import datetime
from typing import Any

from django.db import migrations

from firsthand.web.core import vault
from firsthand.web.core.fields import Ciphertext
from firsthand.web.core.protocol import Protocol
from firsthand.web.core.protocol.history import MIXED, History, Listed

_CHOSEN: dict[str, Listed] = {"group": "groups", "strategy": "cards"}


def _version_at(versions: list[Any], moment: datetime) -> int:
    return int(max((each.number for each in versions if each.created_at <= moment), default=1))


def _model_key(history: History, name: str, numbers: set[int]) -> str:
    models = (model for number in numbers for model in history.protocols[number].models if model.id == name)
    keys = {history.model_key(model) for model in models}
    return name + MIXED if len(keys) > 1 else next(iter(keys), name)


def _stamp_study(apps: Any, study: Any, versions: list[Any]) -> None:
    history = History({each.number: Protocol.model_validate(each.data) for each in versions})
    attempts = apps.get_model("sittings", "Attempt").objects.filter(participant__study=study)
    turns = apps.get_model("sittings", "Turn").objects.filter(outcome__in=["answered", "truncated"])
    columns = ("pk", "model", "started_at", "finished_at", "participant__keys__research", *_CHOSEN)
    for row in list(attempts.values(*columns)):
        began = _version_at(versions, row["started_at"])
        # A reply may come from a retry, long after its message was sent.
        times = turns.filter(attempt=row["pk"]).values_list("sent_at", "replied_at")
        numbers = {_version_at(versions, moment) for both in times for moment in both if moment}
        stamp = {"protocol_version": began, "model": _model_key(history, row["model"], numbers or {began})}
        written = _version_at(versions, row["finished_at"] or row["started_at"])
        for field, part in _CHOSEN.items():
            if row[field]:
                key = vault.unwrap(row["participant__keys__research"])
                chosen = vault.unseal(key, row[field])
                if (lasting := history.lasting_id(part, written, chosen)) != chosen:
                    stamp[field] = Ciphertext(vault.seal(key, lasting, vault.BLOCK))
        attempts.filter(pk=row["pk"]).update(**stamp)


def stamp(apps: Any, schema_editor: Any) -> None:
    apps.get_model("sittings", "Attempt").objects.update(protocol_version=1)
    for study in apps.get_model("studies", "Study").objects.filter(versions__number=2):
        _stamp_study(apps, study, list(study.versions.all()))


class Migration(migrations.Migration):
    dependencies = [("sittings", "0003_attempt_protocol_version")]
    operations = [migrations.RunPython(stamp)]
