"""The keys of a study's models. No page and no export ever shows one."""

import hashlib
import json
from collections.abc import Iterable

from django.db.models import QuerySet

from firsthand.web.core.protocol import Protocol, StudyModel
from firsthand.web.studies import journal
from firsthand.web.studies.models import ModelKey, Study


def destination(model: StudyModel) -> str:
    """Stands for everything that decides where a key would be sent."""
    return hashlib.sha256(
        json.dumps([model.provider, model.base_url, model.http_template]).encode()
    ).hexdigest()


def _stored(study: Study, model: StudyModel) -> QuerySet[ModelKey]:
    return ModelKey.objects.filter(study=study, model_id=model.id, destination=destination(model))


def key_for(study: Study, model: StudyModel) -> str:
    found = _stored(study, model).first()
    return found.key if found else ""


def set_key(study: Study, model: StudyModel, key: str) -> None:
    """An empty key removes the stored one."""
    if _stored(study, model).delete()[0]:
        journal.note(journal.Kind.MODEL_KEY, study, model=model.id, destination=destination(model))
    if key:
        ModelKey.objects.create(study=study, model_id=model.id, destination=destination(model), key=key)


def forget_unused(study: Study, protocols: Iterable[Protocol]) -> None:
    used = {(model.id, destination(model)) for protocol in protocols for model in protocol.models}
    for stored in ModelKey.objects.filter(study=study):
        if (stored.model_id, stored.destination) not in used:
            stored.delete()
