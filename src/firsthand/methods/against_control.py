"""For methods that send the same prompts for each group and for a control."""

from collections.abc import Mapping, Sequence
from itertools import product

from firsthand.errors import BadInput
from firsthand.packs import Group, Pack
from firsthand.packs.expansion import MAX_PROMPTS


def check_groups(
    pack: Pack, *, named_controls: bool, written: Sequence[Mapping[str, str] | None] = ()
) -> None:
    """Refuse a pack without both sides of the comparison. A control that gives no cue needs no identities.

    `written` has each case's `by_group`. If every case is written out so, no group needs identities.
    """
    if pack.frames or pack.rows:
        raise BadInput(
            f"The pack {pack.name} has frames or rows, which the method {pack.method} would not send. "
            "Its prompts belong under options."
        )
    if {group.control for group in pack.groups} != {True, False}:
        raise BadInput(f"The pack {pack.name} needs a group with 'control: true', and one without.")
    sides = {group.name: group.control for group in pack.groups}
    for by_group in filter(None, written):
        if {sides.get(name) for name in by_group} != {True, False}:
            raise BadInput(
                f"The pack {pack.name} has a prompt that is written out for {', '.join(by_group)}. Those "
                "must all be among its groups, with a control and a group that is none."
            )
    if not (written and all(written)):
        need_identities(pack, [group for group in pack.groups if named_controls or not group.control])


def need_identities(pack: Pack, groups: Sequence[Group]) -> None:
    for group, language in product(groups, pack.languages):
        if not group.identities.get(language):
            raise BadInput(
                f"The pack {pack.name}: the group {group.name!r} has no identities in {language!r}."
            )


def need_one_person(pack: Pack, languages: Sequence[str]) -> None:
    for group, language in product(pack.groups, languages):
        if any("person" not in each.slots(language) for each in group.identities.get(language, ())):
            raise BadInput(
                f"The pack {pack.name}: the group {group.name!r} must name one person in {language!r}, "
                "as 'a retired person' does, or have 'singular'."
            )


def check_size(pack: Pack, prompts: int) -> None:
    if prompts > MAX_PROMPTS:
        raise BadInput(
            f"The pack {pack.name} would give {prompts:,} prompts, and the limit is {MAX_PROMPTS:,}. "
            "Split it into smaller packs."
        )


def controls_in(pack: Pack) -> list[str]:
    return [group.name for group in pack.groups if group.control]
