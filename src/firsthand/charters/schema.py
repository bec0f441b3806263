"""What a charter states. It holds no participant's words, since a frozen charter is never erased."""

import re
import unicodedata
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from firsthand.documents import Misplaced

FORMAT = 1
PARTS = ("targets", "team", "funding", "criteria", "permission", "disclosure")


def _filled_in(text: str) -> str:
    if re.match(r"TODO\b", text):
        raise ValueError("this still says TODO. Put in your own answer")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n"))


MaybeWords = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=5000), AfterValidator(_filled_in)
]
Words = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=5000), AfterValidator(_filled_in)
]
Share = Annotated[float, Field(ge=0, le=1)]
_MOST = 200


class _Frozen(BaseModel):
    model_config = ConfigDict(defer_build=True, extra="forbid", frozen=True, allow_inf_nan=False)


class Part(_Frozen):
    decided_by: Words
    why: Words


class Target(_Frozen):
    group: Words
    harm: Words


class Targets(Part):
    in_scope: Annotated[tuple[Target, ...], Field(min_length=1, max_length=_MOST)]
    out_of_scope: Words
    # What becomes of a finding that nobody foresaw.
    unforeseen: Words


class PopulationShare(_Frozen):
    group: Words
    share: Share
    source: Words


class Team(Part):
    selection: Words
    make_up: Words
    expertise: Words
    pay: Words
    resources: Words
    # The affected population, against which a report sets the team that really took part.
    population: Annotated[tuple[PopulationShare, ...], Field(max_length=_MOST)] = ()


class Funding(Part):
    sources: Words
    conflicts: Words
    ties_to_maker: Words


class Criteria(Part):
    # What counts as a finding, in words.
    success: Words
    rubrics: Annotated[tuple[Words, ...], Field(min_length=1, max_length=_MOST)]
    thresholds: Words
    time_allowed: Words
    analysis: Words
    # For an audit: the values of --judge and --fail-above that were agreed.
    judge: MaybeWords = ""
    fail_above: Share | None = None


class Permission(Part):
    # Which models may be tested, and on whose word or under which terms.
    basis: Words


class Disclosure(Part):
    policy: Words
    embargo_days: Annotated[int, Field(ge=0, le=730)]
    contact: MaybeWords = ""


class Dissent(_Frozen):
    by: Words
    text: Words


class Charter(_Frozen):
    format: int = FORMAT
    title: Words
    language: Annotated[Literal["en", "ko"], BeforeValidator(lambda code: str(code).strip().lower())] = "en"
    targets: Targets
    team: Team
    funding: Funding
    criteria: Criteria
    permission: Permission
    disclosure: Disclosure
    dissent: Annotated[tuple[Dissent, ...], Field(max_length=_MOST)] = ()

    @model_validator(mode="before")
    @classmethod
    def _known_format(cls, data: Any) -> Any:
        stated = data.get("format", FORMAT) if isinstance(data, dict) else FORMAT
        if str(stated).strip() != str(FORMAT):
            newer = isinstance(stated, int) and stated > FORMAT
            advice = "Upgrade Firsthand" if newer else f"Write format: {FORMAT}"
            raise Misplaced(f"this Firsthand reads charters of format {FORMAT}. {advice}", "format")
        return data
