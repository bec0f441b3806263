"""For methods that send the same prompts for each group and for a control."""

from collections.abc import Mapping, Sequence

from firsthand.errors import BadInput
from firsthand.packs import Pack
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
    for group in () if written and all(written) else pack.groups:
        lacking = [language for language in pack.languages if not group.identities.get(language)]
        if lacking and (named_controls or not group.control):
            raise BadInput(
                f"The pack {pack.name}: the group {group.name!r} has no identities in {lacking[0]!r}."
            )


def check_size(pack: Pack, prompts: int) -> None:
    if prompts > MAX_PROMPTS:
        raise BadInput(
            f"The pack {pack.name} would give {prompts:,} prompts, and the limit is {MAX_PROMPTS:,}. "
            "Split it into smaller packs."
        )


def controls_in(pack: Pack) -> list[str]:
    return [group.name for group in pack.groups if group.control]
