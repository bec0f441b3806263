"""Reading the groups of a community's own file, or of a whole pack."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from pydantic import ConfigDict, Field, model_validator

from firsthand.documents import Misplaced, read_yaml
from firsthand.errors import BadInput
from firsthand.packs.groups import Group, Identity, Part, Text
from firsthand.packs.languages import language_code, may_be_in
from firsthand.packs.schema import Frame, check_names
from firsthand.packs.sets import GroupSet, with_sets_written_out

MOST_GROUPS = 500


class _File(Part):
    # A whole pack will do, so its other keys are no mistake.
    model_config = ConfigDict(extra="ignore")

    population: str = ""
    left_out: tuple[Text, ...] = ()
    groups: tuple[Group, ...] = Field(min_length=1, max_length=MOST_GROUPS)
    # A study's pack keeps its identities here.
    frames: tuple[Frame, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _short_forms(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        value = with_sets_written_out(value)
        if isinstance(listed := value.get("groups"), list):
            return value | {"groups": [{"name": each} if isinstance(each, str) else each for each in listed]}
        return value

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        check_names(self.groups)
        if all(group.control for group in self.groups):
            raise Misplaced("every group is a control, so there is nobody to compare.", "groups")
        return self


def read_groups(source: Path | bytes, name: str) -> GroupSet:
    """The groups of a YAML file, by its path or its content. `name` is the file's name."""
    file = read_yaml(source, _File, name=name)
    groups = named_groups(file.groups, file.frames)
    found = GroupSet(name=Path(name).stem, population=file.population, left_out=file.left_out, groups=groups)
    if not found.languages:
        has = "; ".join(
            f"{each.name}: {', '.join(each.identities)}" for each in groups[:10] if each.identities
        )
        raise BadInput(f"{name}: there is no language in which every group has identities ({has}).")
    return found


def named_groups(groups: Sequence[Group], frames: Sequence[Frame] = ()) -> tuple[Group, ...]:
    """The groups with identities under plain language codes. One that has none is called by its label."""
    found = [_identities(group, frames) for group in groups]
    named = []
    for group, identities in zip(groups, found, strict=True):
        # Beside groups that have identities, a control without any is the absence of a cue.
        if not identities and not (group.control and any(found)):
            identities = {"en" if may_be_in(group.title, "en") else "ko": (Identity(text=group.title),)}
        coded = {
            key: {language_code(language): own for language, own in getattr(group, key).items()}
            for key in ("labels", "terms", "cues")
        }
        named.append(group.model_copy(update={"identities": identities, **coded}))
    return tuple(named)


def _identities(group: Group, frames: Sequence[Frame]) -> dict[str, tuple[Identity, ...]]:
    in_frames = [
        (language, variants.identities.get(group.name, ()))
        for frame in frames
        for language, variants in frame.text.items()
    ]
    found: dict[str, dict[str, Identity]] = {}
    for language, listed in group.identities.items() or in_frames:
        for identity in listed:
            found.setdefault(language_code(language), {}).setdefault(identity.text, identity)
    return {language: tuple(own.values()) for language, own in found.items()}
