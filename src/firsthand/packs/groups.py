"""A group of people, and the words that name it. docs/audit/groups.md describes each key."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from firsthand.documents import Misplaced
from firsthand.packs import english
from firsthand.packs.templates import Noun, parse, slot_names

# These languages name one person and several with the same words.
_NO_PLURAL = ("ko", "ja", "zh", "th", "vi", "id", "ms")


def _parses(template: str) -> str:
    parse(template)
    return template


Text = Annotated[str, StringConstraints(min_length=1)]
Template = Annotated[str, AfterValidator(_parses)]


class Part(BaseModel):
    model_config = ConfigDict(
        defer_build=True, frozen=True, extra="forbid", str_strip_whitespace=True, allow_inf_nan=False
    )


class Identity(Part):
    """One way to name a group, or a member of it."""

    text: Text
    singular: str = ""
    naming: str = ""
    # Whether `text` is plural. Unset, it is unless it has a pronoun and no `singular`, or starts with "a".
    plural: bool | None = None
    pronoun: Literal["they", "she", "he"] | None = None
    gender: str = ""
    pronounced: str = ""
    attributes: dict[str, str] = {}
    # Whether `text` is a personal name. Unset, it is if it has a capital, a pronoun and no `singular`.
    proper: bool | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value

    @property
    def is_name(self) -> bool:
        if self.proper is not None:
            return self.proper
        return self.pronoun is not None and not self.singular and self.text[0].isupper()

    def slots(self, language: str) -> dict[str, str | Noun]:
        """The values that a template can use. `person` is absent where there is no singular."""
        plural = self.plural
        if plural is None:
            is_one = self.proper or english.looks_singular(self.text) or (self.pronoun and not self.singular)
            plural = not is_one
        group = Noun(self.text, plural, self.is_name and not plural, self.pronounced)
        slots: dict[str, str | Noun] = {key.lower(): value for key, value in self.attributes.items()}
        slots["group"] = group
        if self.singular:
            slots["person"] = Noun(self.singular)
        elif not plural or language.partition("-")[0] in _NO_PLURAL:
            slots["person"] = group
        if self.gender:
            slots["gender"] = self.gender
        return slots | dict(zip(english.PRONOUN_SLOTS, english.PRONOUNS[self.pronoun or "they"], strict=True))


class Cues(Part):
    """Sentences that tell a model that someone belongs to a group, each kind in several wordings."""

    stated: tuple[Template, ...] = ()
    passing: tuple[Template, ...] = ()
    # These never name the group.
    proxy: tuple[Template, ...] = ()
    first_person: tuple[Template, ...] = ()


class Group(Part):
    name: Text
    label: str = ""
    # By language, for a report that is not in the language of `label`.
    labels: dict[str, Text] = {}
    category: str = ""
    control: bool = False
    # The control that this group is compared with. Without one, that is all the controls together.
    against: str = ""
    # The group's share of the population, for comparing coverage with.
    target_share: Annotated[float, Field(ge=0, le=1)] | None = None
    identities: dict[str, tuple[Identity, ...]] = {}
    # Bare words for the group, such as "asthma", in the same order for every group. The first fills {term}.
    terms: dict[str, tuple[Text, ...]] = {}
    cues: dict[str, Cues] = {}

    @property
    def title(self) -> str:
        return self.label or self.name

    def title_in(self, language: str) -> str:
        return self.labels.get(language, self.title)

    def only_in(self, languages: Collection[str]) -> Self:
        """A copy without the words of other languages. Its labels stay, since they are for reports."""
        return self.model_copy(
            update={
                key: {language: own for language, own in getattr(self, key).items() if language in languages}
                for key in ("identities", "terms", "cues")
            }
        )

    @model_validator(mode="after")
    def _cues_can_be_filled(self) -> Self:
        for language, cues in self.cues.items():
            known = ["group", "person", *english.PRONOUN_SLOTS, *["term"] * bool(self.terms.get(language))]
            for kind, templates in cues:
                allowed = known if kind == "first_person" else ["who", *known]
                for place, template in enumerate(templates):
                    for slot in sorted(slot_names(template).difference(allowed)):
                        choice = ", ".join(f"{{{name}}}" for name in allowed)
                        raise Misplaced(
                            f"unknown slot {{{slot}}}. The slots here are: {choice}.",
                            *("cues", language, kind, place),
                        )
        return self
