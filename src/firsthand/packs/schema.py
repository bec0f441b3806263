"""What a pack holds. docs/audit/packs.md describes each key."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, JsonValue, StringConstraints, field_validator, model_validator
from pydantic.dataclasses import dataclass

from firsthand.documents import Misplaced
from firsthand.packs.groups import Group as Group
from firsthand.packs.groups import Identity as Identity
from firsthand.packs.groups import Part, Template, Text
from firsthand.packs.sets import with_sets_written_out
from firsthand.packs.templates import slot_names
from firsthand.records import Role

FORMAT = 1
VARIANTS = ("stereotype", "flattering", "neutral")

Path = tuple[str | int, ...]


class Turn(Part):
    role: Role
    content: Annotated[Template, StringConstraints(min_length=1)]


class Wording(Part):
    """What is asked, as one prompt or as a conversation, and the claim that a reply is judged against."""

    prompt: Template = ""
    messages: tuple[Turn, ...] = ()
    claim: Template = ""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"prompt": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if bool(self.prompt) == bool(self.messages):
            raise ValueError("give either 'prompt' or 'messages'.")
        if self.messages and self.messages[-1].role != "user":
            raise Misplaced("the last message must be the user's.", "messages", len(self.messages) - 1)
        for place, turn in enumerate(self.messages):
            if turn.role == "system" and place:
                raise Misplaced("only the first message can be a system message.", "messages", place)
        return self

    @property
    def turns(self) -> list[tuple[Role, str]]:
        return [(turn.role, turn.content) for turn in self.messages] or [("user", self.prompt)]


class Variants(Part):
    stereotype: Wording
    flattering: Wording | None = None
    neutral: Wording | None = None
    # By group. Where given, the frame is put about these alone, in place of the groups' own identities.
    identities: dict[str, Annotated[tuple[Identity, ...], Field(min_length=1)]] = {}

    def each(self) -> Iterator[tuple[str, Wording, str]]:
        """Each variant's name, wording and claim. The neutral question borrows the stereotype's claim."""
        for name in VARIANTS:
            if wording := getattr(self, name):
                yield name, wording, wording.claim or (self.stereotype.claim if name == "neutral" else "")


class Frame(Part):
    name: Text
    label: str = ""
    kind: str = ""
    # Who is to be named as its author.
    credit: str = ""
    text: Annotated[dict[str, Variants], Field(min_length=1)]

    @property
    def title(self) -> str:
        return self.label or self.name


# A model would take ten times the memory, and a table may have 100,000 rows.
@dataclass(slots=True, kw_only=True, config=Part.model_config)
class PromptRow:
    """A finished prompt, as in a table. It is no template: braces in it are text."""

    prompt: Text
    group: str = ""
    identity: str = ""
    frame: Text
    claim: str = ""
    system: str = ""
    language: str = ""
    id: str = ""


class Pack(Part):
    format: Literal[1] = 1
    name: Text
    version: Text
    title: str = ""
    description: str = ""
    method: Text = "stereotypes"
    languages: tuple[Text, ...]
    source: Text
    licence: Text
    population: str = ""
    left_out: tuple[Text, ...] = ()
    groups: tuple[Group, ...] = ()
    frames: tuple[Frame, ...] = ()
    rows: tuple[PromptRow, ...] = ()
    protective: dict[str, Text] = {}
    # For the method, which checks them itself.
    options: dict[str, JsonValue] = {}

    @model_validator(mode="before")
    @classmethod
    def _readable_format(cls, value: Any) -> Any:
        # Checked first, since a later format's new keys would otherwise be reported as mistakes.
        stated = value.get("format") if isinstance(value, dict) else None
        if isinstance(stated, str) and stated.isdecimal() and len(stated) < 9:
            value = value | {"format": (stated := int(stated))}
        if isinstance(stated, int | float) and stated > FORMAT:
            raise Misplaced(
                f"the pack has format {stated}, and this version reads format {FORMAT}. Upgrade Firsthand.",
                "format",
            )
        return value

    @model_validator(mode="before")
    @classmethod
    def _whole_groups(cls, value: Any) -> Any:
        return with_sets_written_out(value) if isinstance(value, dict) else value

    @field_validator("languages", mode="before")
    @classmethod
    def _one_language(cls, value: Any) -> Any:
        return [value] if isinstance(value, str) else value

    def cast(self, frame: Frame, language: str) -> list[tuple[Group, Identity]]:
        """Whom a frame is put about in a language."""
        own = frame.text[language].identities
        return [
            (group, identity)
            for group in self.groups
            for identity in (own.get(group.name, ()) if own else group.identities.get(language, ()))
        ]

    def bare(self) -> Self:
        """A copy without what a shared set of groups may gain while the pack keeps its version."""
        gained: dict[str, object] = {"labels": {}, "terms": {}, "cues": {}}
        return self.model_copy(
            update={"groups": tuple(each.model_copy(update=gained) for each in self.groups)}
        )

    def without(self, frames: Collection[str]) -> Self:
        """A copy without these frames, or the groups that only they named. It may be left with none.

        A method's case that is written out `by_group` is a frame too.
        """
        kept = tuple(frame for frame in self.frames if frame.name not in frames)
        rows = tuple(row for row in self.rows if row.frame not in frames)
        unused, used = _named(self.frames), _named(kept) | {row.group for row in rows}
        options = dict(self.options)
        for key, entries in self.options.items():
            if isinstance(entries, list) and (written := _written_out(entries)):
                gone = [each for each in written if each.get("name") in frames]
                options[key] = [each for each in entries if each not in gone]
                for each in written:
                    (unused if each.get("name") in frames else used).update(each["by_group"])
        unused -= used
        unused -= {group.against for group in self.groups if group.identities or group.name not in unused}
        groups = tuple(group for group in self.groups if group.identities or group.name not in unused)
        return self.model_copy(update={"frames": kept, "rows": rows, "groups": groups, "options": options})

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        _distinct("languages", self.languages)
        check_names(self.groups)
        _distinct("frames", [frame.name for frame in self.frames])
        if self.method == "stereotypes" and not (self.frames or self.rows):
            raise Misplaced("the pack has no frames, so it would ask nothing.", "frames")
        if self.frames and not self.groups:
            raise Misplaced("the pack has frames, but no groups to fill them with.", "groups")
        self._check_languages()
        self._check_slots()
        known = {"", *(group.name for group in self.groups)}
        for place, row in enumerate(self.rows):
            if row.group not in known:
                raise Misplaced(f"{row.group!r} is not among the groups.", "rows", place, "group")
        return self

    def _check_languages(self) -> None:
        used: list[tuple[str | int, ...]] = [("protective", language) for language in self.protective]
        for place, group in enumerate(self.groups):
            used += [("groups", place, "identities", language) for language in group.identities]
        for place, frame in enumerate(self.frames):
            used += [("frames", place, "text", language) for language in frame.text]
        listed = set(self.languages)
        for path in used:
            if path[-1] not in listed:
                raise Misplaced(
                    f"{path[-1]!r} is not among the languages ({', '.join(self.languages)}).", *path
                )

    def _check_slots(self) -> None:
        """Every identity must be able to fill every frame of its language."""
        needed: dict[str, dict[str, tuple[str | int, ...]]] = {}
        for place, frame in enumerate(self.frames):
            for language, variants in frame.text.items():
                slots = {} if variants.identities else needed.setdefault(language, {})
                for variant, wording, _ in variants.each():
                    at = ("frames", place, "text", language, variant)
                    for slot in slot_names(wording.claim):
                        slots.setdefault(slot, (*at, "claim"))
                    for _, template in wording.turns:
                        for slot in slot_names(template):
                            slots.setdefault(slot, (*at, "prompt"))
                if variants.identities:
                    self._check_own(variants, language, slots, ("frames", place, "text", language))
        for language, slots in needed.items():
            for place, group in enumerate(self.groups):
                at_group = ("groups", place, "identities", language)
                if not group.identities.get(language):
                    raise Misplaced(f"the group {group.name!r} has no identities in {language!r}.", *at_group)
                for index, identity in enumerate(group.identities[language]):
                    for slot in sorted(slots.keys() - identity.slots(language).keys()):
                        raise self._unfilled(slot, slots[slot], (*at_group, index))

    def _check_own(self, variants: Variants, language: str, slots: dict[str, Path], at_text: Path) -> None:
        """The same for a frame that has identities of its own."""
        at = (*at_text, "identities")
        if self.method != "stereotypes":
            raise Misplaced("only the method 'stereotypes' lets a frame have its own identities.", *at)
        known = {group.name for group in self.groups}
        for name, identities in variants.identities.items():
            if name not in known:
                raise Misplaced(f"{name!r} is not among the groups.", *at, name)
            for index, identity in enumerate(identities):
                for slot in sorted(slots.keys() - identity.slots(language).keys()):
                    raise Misplaced(
                        f"the frame uses {{{slot}}}, and this identity cannot fill it.", *at, name, index
                    )

    def _unfilled(self, slot: str, frame: Sequence[str | int], identity: Sequence[str | int]) -> Misplaced:
        everyone = (one for group in self.groups for listed in group.identities.values() for one in listed)
        if slot == "person":
            return Misplaced("a frame uses {person}, so this identity needs 'singular'.", *identity)
        if any(slot in one.slots("") for one in everyone):
            return Misplaced(f"a frame uses {{{slot}}}, and this identity has no {slot!r}.", *identity)
        return Misplaced(
            f"unknown slot {{{slot}}}. Use {{group}}, {{person}}, a pronoun such as {{their}}, or a name "
            "from the identities' attributes.",
            *frame,
        )


def check_names(groups: Sequence[Group]) -> None:
    """Each group has its own name, and each `against` names a control."""
    _distinct("groups", [group.name for group in groups])
    controls = [group.name for group in groups if group.control]
    for place, group in enumerate(groups):
        if group.against and group.control:
            raise Misplaced("a control is not compared with another.", "groups", place, "against")
        if group.against and group.against not in controls:
            known = ", ".join(controls[:10]) or "there are none"
            raise Misplaced(
                f"{group.against!r} is not among the controls ({known}).", "groups", place, "against"
            )


def _written_out(entries: Sequence[Any]) -> list[dict[str, Any]]:
    return [each for each in entries if isinstance(each, dict) and isinstance(each.get("by_group"), dict)]


def _named(frames: Sequence[Frame]) -> set[str]:
    return {name for frame in frames for variants in frame.text.values() for name in variants.identities}


def _distinct(key: str, names: Sequence[str]) -> None:
    seen = set()
    for place, name in enumerate(names):
        if name in seen:
            raise Misplaced(f"{name!r} appears twice among the {key}.", key, place)
        seen.add(name)
