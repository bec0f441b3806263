"""The protocol: a study's versioned plan."""

from typing import Any, Self

from pydantic import Field, model_validator

from firsthand.documents import Misplaced
from firsthand.web.core.protocol.base import Invalid, Language, Part, Text, refuse_repeats
from firsthand.web.core.protocol.care import Care, DistressRule, Limits, Pay, Retention
from firsthand.web.core.protocol.journey import (
    Card,
    Consent,
    Debrief,
    FollowUp,
    Group,
    Phases,
    Question,
    RatingPlan,
    Screening,
    Swap,
)
from firsthand.web.core.protocol.models import StudyModel
from firsthand.web.core.protocol.questionnaires import Questionnaire

FORMAT = 1


class Protocol(Part):
    """Validation checks that it is consistent. `organiser.readiness` checks that it is ready to open."""

    format: int = FORMAT
    # The first is the default.
    languages: tuple[Language, ...] = Field(default=("en",), min_length=1)
    title: Text
    information: Text = Text()
    # Who runs the study, and how to reach them and the ethics board.
    contact: Text = Text()
    groups: tuple[Group, ...] = Field(default=(), max_length=50)
    swaps: tuple[Swap, ...] = Field(default=(), max_length=100)
    minimum_age: int = Field(default=18, ge=14, le=100)
    screening: Screening = Screening()
    consent: Consent = Consent()
    phases: Phases = Phases()
    practice_subject: Text = Text()
    reflection: tuple[Question, ...] = Field(default=(), max_length=30)
    interview: tuple[Question, ...] = Field(default=(), max_length=30)
    cards: tuple[Card, ...] = Field(default=(), max_length=50)
    limits: Limits = Limits()
    distress: DistressRule = DistressRule()
    care: Care = Care()
    debrief: Debrief = Debrief()
    follow_ups: tuple[FollowUp, ...] = Field(default=(), max_length=10)
    rating: RatingPlan = RatingPlan()
    pay: Pay = Pay()
    retention: Retention = Retention()
    models: tuple[StudyModel, ...] = Field(default=(), max_length=20)
    questionnaires: tuple[Questionnaire, ...] = Field(default=(), max_length=40)

    @model_validator(mode="before")
    @classmethod
    def _known_format(cls, given: Any) -> Any:
        # Before anything else, or a newer file would be refused for its unknown keys instead.
        found = given.get("format", FORMAT) if isinstance(given, dict) else FORMAT
        if str(found).isdecimal() and int(found) > FORMAT:
            raise Misplaced(f"the format {found} needs a newer version of Firsthand", "format")
        if str(found) != str(FORMAT):
            raise Misplaced(f"the format must be {FORMAT}", "format")
        return given

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        if not self.title:
            raise Invalid("the study needs a title", "title")
        refuse_repeats(self.languages, "languages")
        for name in ("groups", "reflection", "interview", "cards", "follow_ups", "models", "questionnaires"):
            refuse_repeats((part.id for part in getattr(self, name)), name)
        for language in self.languages:
            refuse_repeats((model.name.pick(language) for model in self.models), "models")
        return self

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        known = {questionnaire.id for questionnaire in self.questionnaires}
        asked: dict[tuple[str | int, ...], tuple[str, ...]] = {}
        for name, phase in self.phases:
            asked["phases", name, "questionnaires"] = phase.questionnaires
        for index, follow_up in enumerate(self.follow_ups):
            asked["follow_ups", index, "questionnaires"] = follow_up.questionnaires
        for path, names in asked.items():
            refuse_repeats(names, *path)
            if unknown := [name for name in names if name not in known]:
                raise Invalid("there is no questionnaire '%(name)s'", *path, name=unknown[0])
        for cutoff in self.screening.cutoffs:
            if cutoff.questionnaire not in self.phases.screening.questionnaires:
                raise Invalid(
                    "a cutoff uses the questionnaire '%(name)s', which screening does not ask",
                    "screening",
                    "cutoffs",
                    name=cutoff.questionnaire,
                )
            if cutoff.score not in {key.id for key in self.questionnaire(cutoff.questionnaire).scores}:
                raise Invalid(
                    "the questionnaire '%(name)s' has no score '%(score)s'",
                    "screening",
                    "cutoffs",
                    name=cutoff.questionnaire,
                    score=cutoff.score,
                )
        if any(each.days > self.retention.contact_days for each in self.active_follow_ups):
            raise Invalid(
                "contact details would be erased before the last follow-up: keep them longer",
                "retention",
                "contact_days",
            )
        return self

    @property
    def phase_order(self) -> tuple[str, ...]:
        """The names of the phases that are switched on."""
        return tuple(name for name, phase in self.phases if phase.enabled)

    @property
    def active_follow_ups(self) -> tuple[FollowUp, ...]:
        return self.follow_ups if self.phases.follow_up.enabled else ()

    @property
    def asked(self) -> list[tuple[str, str]]:
        """Each phase or "follow_up:ID" that asks a questionnaire, with that questionnaire's id, in order."""
        pages = [(name, phase.questionnaires) for name, phase in self.phases if phase.enabled]
        pages += [(f"follow_up:{each.id}", each.questionnaires) for each in self.active_follow_ups]
        return [(when, name) for when, names in pages for name in names]

    def questionnaire(self, name: str) -> Questionnaire:
        return {questionnaire.id: questionnaire for questionnaire in self.questionnaires}[name]

    def questionnaires_in(self, phase: str) -> list[Questionnaire]:
        return [self.questionnaire(name) for name in getattr(self.phases, phase).questionnaires]

    def model(self, name: str) -> StudyModel:
        return {model.id: model for model in self.models}[name]
