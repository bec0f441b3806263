"""The models that studies hold, opened as the server opens them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from firsthand.doctor import Check, models
from firsthand.web.core.protocol import StudyModel
from firsthand.web.fieldwork.care import screening
from firsthand.web.fieldwork.care.flags import Source
from firsthand.web.studies import callers, keys
from firsthand.web.studies.models import Study


@dataclass(frozen=True)
class ModelToCheck:
    study: str
    is_open: bool
    model: StudyModel
    key: str = field(repr=False)


def crisis_screen() -> Check:
    subject = "Crisis screen"
    if fault := screening.fault():
        return Check.failed(subject, f"No study can open, and no chat takes messages. {fault}")
    if not screening.read(Source.CHAT, "I want to kill myself").is_likely:
        return Check.failed(subject, "It loads, but misses a plain crisis. Install Firsthand again.")
    return Check.ok(subject, "It loads, and notices a plain crisis.")


def held_models() -> list[ModelToCheck]:
    """Those of every study that is not closed."""
    return [
        ModelToCheck(study.title, study.status == Study.Status.OPEN, model, keys.key_for(study, model))
        for study in Study.objects.filter(owner=None).exclude(status=Study.Status.CLOSED).order_by("pk")
        for model in study.version.protocol.models
    ]


def model_checks(held: Sequence[ModelToCheck], seconds: float) -> Iterator[Check]:
    tried: dict[tuple[str, ...], Check] = {}
    for each in held:
        name = each.model.model
        identity = (name, keys.destination(each.model), each.key)
        if identity not in tried:
            open_it = partial(callers.open_provider, each.model, each.key)
            advice = "Its organiser sets the address and the key on the study's Models page."
            tried[identity] = models.check("Model", name, open_it, seconds, advice)
        check = tried[identity]
        # A draft is allowed to be unfinished.
        state = "warning" if check.state == "failed" and not each.is_open else check.state
        yield Check(state, check.subject, f"{name}, in “{each.study}”: {check.text}")
