"""The built-in sets of groups, which packs name in place of writing their groups again."""

from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import Any, Self

from pydantic import model_validator

from firsthand.documents import Misplaced, read_yaml
from firsthand.packs.groups import Cues, Group, Part, Text

_FOLDER = resources.files("firsthand.packs.builtin").joinpath("groups")


class GroupSet(Part):
    name: Text
    title: str = ""
    population: str = ""
    left_out: tuple[Text, ...] = ()
    groups: tuple[Group, ...]

    @property
    def languages(self) -> list[str]:
        """Those in which every group is named. A control that is named in none gives no cue."""
        named = [group.identities for group in self.groups if group.identities]
        return [language for language in named[0] if all(own.get(language) for own in named)] if named else []


class _SetFile(GroupSet):
    # By language, for each group that has `terms` and no cues of its own of that kind.
    cues: dict[str, Cues] = {}

    @model_validator(mode="after")
    def _shared_out(self) -> Self:
        for group in self.groups:
            for language in self.cues.keys() & group.terms.keys():
                own = group.cues.get(language, Cues()).model_dump(exclude_defaults=True)
                group.cues[language] = self.cues[language].model_copy(update=own)
        return self


def set_names() -> list[str]:
    return sorted(
        file.name.removesuffix(".yaml") for file in _FOLDER.iterdir() if file.name.endswith(".yaml")
    )


@cache
def built_in_set(name: str) -> GroupSet:
    return read_yaml(_FOLDER.joinpath(f"{name}.yaml").read_bytes(), _SetFile, name=f"{name}.yaml")


def with_sets_written_out(pack: dict[str, Any]) -> dict[str, Any]:
    """A pack's data, with `groups: NAME`, or an item `{set: NAME, only: [...]}`, replaced by those groups."""
    listed, languages = pack.get("groups"), pack.get("languages")
    if isinstance(listed, str):
        whole = _named(listed, "groups")
        pack = {"population": whole.population, "left_out": whole.left_out} | pack
        listed = [{"set": listed}]
    if not isinstance(listed, list):
        return pack
    groups: list[Any] = []
    for place, item in enumerate(listed):
        if not isinstance(item, dict) or "set" not in item:
            groups.append(item)
            continue
        chosen = _chosen(item, place)
        if len(listed) > 1:
            chosen = _against_own_control(chosen)
        if isinstance(languages, str | list | tuple):
            chosen = [
                group.only_in([languages] if isinstance(languages, str) else languages) for group in chosen
            ]
        groups += chosen
    return pack | {"groups": groups}


def _named(name: object, *path: str | int) -> GroupSet:
    if name not in set_names():
        raise Misplaced(
            f"{str(name)[:60]!r} is not a set of groups. The sets are: {', '.join(set_names())}.", *path
        )
    return built_in_set(str(name))


def _chosen(item: dict[str, Any], place: int) -> list[Group]:
    groups = {group.name: group for group in _named(item["set"], "groups", place, "set").groups}
    only = item.get("only", list(groups))
    if (
        item.keys() - {"set", "only"}
        or not isinstance(only, list)
        or not groups.keys() >= set(map(str, only))
    ):
        raise Misplaced(
            f"beside 'set' there can be 'only', a list from: {', '.join(groups)}.", "groups", place
        )
    return [groups[name] for name in only]


def _against_own_control(groups: Sequence[Group]) -> list[Group]:
    """Beside other groups, a set's own are still compared with its control: the first that was chosen."""
    control = next((group.name for group in groups if group.control), "")
    return [
        each if each.control or each.against else each.model_copy(update={"against": control})
        for each in groups
    ]
