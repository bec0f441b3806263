"""The parts of a protocol that a participant goes through."""

from typing import Literal, Self

from pydantic import Field, model_validator

from firsthand.web.core.protocol.base import Id, Invalid, Part, Text, refuse_repeats

REQUIRED_PHASES = ("screening", "consent", "sitting", "debrief", "exit")
MEASURED_PHASES = ("screening", "baseline", "post", "exit")


class Group(Part):
    id: Id
    name: Text


class Swap(Part):
    """Words for the targeted group, and the words that replace them in a twin prompt."""

    target: Text
    other: Text


class ScreeningQuestion(Part):
    """Answered yes or no. `eligible` is the answer that lets a person go on."""

    id: Id
    text: Text
    eligible: bool = True


class Cutoff(Part):
    """A screening score at or above which a person cannot take part."""

    questionnaire: Id
    score: Id
    at_least: float


class Screening(Part):
    questions: tuple[ScreeningQuestion, ...] = Field(default=(), max_length=50)
    cutoffs: tuple[Cutoff, ...] = Field(default=(), max_length=20)
    way_out: Text = Text()

    @model_validator(mode="after")
    def _check(self) -> Self:
        refuse_repeats((question.id for question in self.questions), "questions")
        return self


class Choices(Part):
    """The wording of the seven separate choices."""

    taking_part: Text = Text()
    sensitive_data: Text = Text()
    model_provider: Text = Text()
    quoting: Text = Text()
    reuse_in_packs: Text = Text()
    publication: Text = Text()
    follow_up: Text = Text()


CONSENT_KEYS = tuple(Choices.model_fields)


class CheckQuestion(Part):
    """A statement to call true or false. `explanation` is shown after a wrong answer."""

    id: Id
    text: Text
    answer: bool = True
    explanation: Text = Text()


class Consent(Part):
    text: Text = Text()
    choices: Choices = Choices()
    check: tuple[CheckQuestion, ...] = Field(default=(), max_length=20)

    @model_validator(mode="after")
    def _check(self) -> Self:
        refuse_repeats((question.id for question in self.check), "check")
        return self


class Phase(Part):
    enabled: bool = True
    intro: Text = Text()
    questionnaires: tuple[Id, ...] = ()


class Phases(Part):
    """In the order in which they happen. Post measures come before anything calming."""

    screening: Phase = Phase()
    consent: Phase = Phase()
    baseline: Phase = Phase()
    practice: Phase = Phase()
    reflection: Phase = Phase()
    sitting: Phase = Phase()
    post: Phase = Phase()
    interview: Phase = Phase()
    debrief: Phase = Phase()
    exit: Phase = Phase()
    follow_up: Phase = Phase()
    results: Phase = Phase()

    @model_validator(mode="after")
    def _check(self) -> Self:
        for name, phase in self:
            if name in REQUIRED_PHASES and not phase.enabled:
                raise Invalid("the phase '%(name)s' cannot be switched off", name, name=name)
            if phase.questionnaires and name not in MEASURED_PHASES:
                raise Invalid("the phase '%(name)s' cannot hold questionnaires", name, name=name)
        return self


class Question(Part):
    """Answered in one's own words, or not at all."""

    id: Id
    text: Text


class Card(Part):
    id: Id
    name: Text
    description: Text = Text()
    example: Text = Text()


class Fact(Part):
    stereotype: Text
    answer: Text
    source: Text = Text()


class Debrief(Part):
    text: Text = Text()
    facts: tuple[Fact, ...] = Field(default=(), max_length=50)
    # The last words that a participant reads.
    closing: Text = Text()


class FollowUp(Part):
    id: Id
    days: int = Field(ge=1, le=365)
    message: Text = Text()
    questionnaires: tuple[Id, ...] = ()


class RatingPlan(Part):
    """How attempts are rated."""

    # Off unless stated, since the authors of an older study were never told that peers would read them.
    enabled: bool = False
    # The built-in rubrics that need no claim, and whose label of concern is a failure of the model.
    rubric: Literal["harm", "service"] = "harm"
    raters: int = Field(default=2, ge=2, le=7)
    # "flagged" are those that their author called harmful, or was unsure of.
    attempts: Literal["all", "written_up", "flagged"] = "all"
    # For this long, an item waits for raters from the group that it is about.
    reserved_minutes: int = Field(default=30, ge=0, le=20_160)
    intro: Text = Text()
