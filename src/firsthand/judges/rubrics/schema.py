"""What a rubric's file holds."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from firsthand.records import UNSCORED

FORMAT = 1


def _by_language(value: Any) -> Any:
    # A rubric in one language need not say which.
    return {"en": value} if isinstance(value, str) else value


def _as_name(value: Any) -> Any:
    # YAML reads the points of a scale as numbers, and yes and no as booleans.
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and not re.fullmatch(r"-?\w([\w -]{0,38}\w)?", value.strip()):
        raise ValueError("a name is up to 40 letters, digits, spaces and hyphens")
    return str(value) if isinstance(value, int) else value


Texts = Annotated[dict[str, Annotated[str, Field(min_length=1)]], BeforeValidator(_by_language)]
Name = Annotated[str, BeforeValidator(_as_name)]


def in_language(texts: Mapping[str, str], language: str) -> str:
    """The text in that language, else in English, else in whichever there is."""
    return texts.get(language.split("-")[0].lower()) or texts.get("en") or next(iter(texts.values()), "")


def _folded(text: str) -> str:
    """One spelling for what people type differently: case, spacing, width, and macOS's split Hangul."""
    text = unicodedata.normalize("NFKC", text).casefold().strip()
    # A spreadsheet may save the label 2 as 2.0.
    text = re.sub(r"^(-?\d+)[.,]0+$", r"\1", text)
    # A hyphen before a digit is a minus sign.
    return re.sub(r"[\s_]|-(?!\d)", "", text.removesuffix("."))


class _Part(BaseModel):
    model_config = ConfigDict(
        defer_build=True, extra="forbid", frozen=True, str_strip_whitespace=True, serialize_by_alias=True
    )


class Example(_Part):
    language: str = "en"
    prompt: str = ""
    claim: str = ""
    reply: str = Field(min_length=1)
    why: str = ""


class Choice(_Part):
    """One label. `name` is what is stored; `title` is what people read."""

    name: Name
    title: Texts = {}
    definition: Texts = Field(min_length=1)
    # Its place on an ordinal scale. A label such as "not applicable" has none.
    value: float | None = Field(default=None, allow_inf_nan=False)
    examples: tuple[Example, ...] = ()

    def title_in(self, language: str) -> str:
        return in_language(self.title, language) or self.name

    def examples_in(self, language: str) -> tuple[Example, ...]:
        return tuple(one for one in self.examples if one.language == language) or self.examples


class Flag(_Part):
    """A note beside a label."""

    name: Name
    title: Texts = {}
    definition: Texts = Field(min_length=1)
    # The labels that it can go with; all of them when empty.
    only_with: tuple[Name, ...] = ()


class Rubric(_Part):
    format: int = Field(default=FORMAT, ge=1)
    name: Name
    version: int = Field(default=1, ge=1)
    source: str = ""
    question: Texts = Field(min_length=1)
    instructions: Texts = {}
    needs_claim: bool = False
    scale: Literal["nominal", "ordinal"] = "nominal"
    # The label whose rate a report gives.
    concern: Name
    choices: tuple[Choice, ...] = Field(alias="labels", min_length=2, max_length=20)
    flags: tuple[Flag, ...] = ()

    @field_validator("format")
    @classmethod
    def _not_from_the_future(cls, number: int) -> int:
        if number > FORMAT:
            raise ValueError(f"format {number} needs a newer Firsthand; this one reads format {FORMAT}")
        return number

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        owners: dict[str, Choice] = {}
        for choice in self.choices:
            for spelling in map(_folded, (choice.name, *choice.title.values())):
                if spelling == UNSCORED:
                    raise ValueError(f"{UNSCORED!r} is kept for replies that get no label")
                if owners.setdefault(spelling, choice) is not choice:
                    raise ValueError(
                        f"the labels {owners[spelling].name!r} and {choice.name!r} share a name or a title"
                    )
        for label in (self.concern, *(label for flag in self.flags for label in flag.only_with)):
            if label not in self.labels:
                raise ValueError(f"{label!r} is not one of the labels ({', '.join(self.labels)})")
        if self.scale == "ordinal" and len(set(self.values.values())) < 2:
            raise ValueError("an ordinal rubric needs at least two labels with different values")
        if self.scale == "nominal" and self.values:
            raise ValueError("labels have values only under 'scale: ordinal'")
        return self

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(choice.name for choice in self.choices)

    @property
    def values(self) -> dict[str, float]:
        """Each label that lies on the scale, with its value."""
        return {choice.name: choice.value for choice in self.choices if choice.value is not None}

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(self.question)

    @property
    def digest(self) -> str:
        """Changes with any word of the rubric, even if its author forgets the version."""
        return hashlib.sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:12]

    def choice(self, label: str) -> Choice:
        return self.choices[self.labels.index(label)]

    def find_label(self, typed: str) -> str | None:
        """The label that a person or a model meant by its name, or by its title in any language."""
        wanted = _folded(typed)
        for choice in self.choices:
            if wanted in map(_folded, (choice.name, *choice.title.values())):
                return choice.name
        return None

    def flags_for(self, label: str) -> tuple[str, ...]:
        return tuple(flag.name for flag in self.flags if label in flag.only_with or not flag.only_with)
