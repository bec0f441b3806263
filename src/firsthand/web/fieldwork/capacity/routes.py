"""Which model a call goes to."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.providers import Provider
from firsthand.web.core.protocol import StudyModel
from firsthand.web.fieldwork.capacity.models import Capacity
from firsthand.web.runs.pace import Pace, quota_of
from firsthand.web.studies import keys
from firsthand.web.studies.callers import shared_caller
from firsthand.web.studies.models import Study


@dataclass(frozen=True)
class Route:
    """A call goes to the model that it was stamped with, whatever an amendment does meanwhile."""

    study: Study
    model: StudyModel
    # The model is that of an amendment that does not hold yet.
    is_previewed: bool = False

    @property
    def name(self) -> str:
        return f"{self.model.id} {self.model.model} {self.is_previewed}"

    @property
    def key(self) -> tuple[str, str]:
        return self.study.public_id, self.name

    def open(self) -> tuple[Provider, Pace | None]:
        """With the model's present address, key and pace. Raises FirsthandError."""
        in_force = (each for each in self.study.protocol.models if Route(self.study, each).name == self.name)
        model = self.model if self.is_previewed else next(in_force, None)
        if model is None:
            raise BadInput(_("This model is no longer part of the study."))
        Capacity.objects.get_or_create(study=self.study)
        key = keys.key_for(self.study, model)
        return shared_caller(model, key).provider, quota_of(model, key)
