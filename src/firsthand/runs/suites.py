"""Which packs a suite runs, and which of its options go to each."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from firsthand.methods.base import load_method
from firsthand.methods.groups import packs_for
from firsthand.packs import load_pack


def options_by_pack(
    named: Sequence[str | Path] | None, options: Mapping[str, Any], tell: Callable[[str], object]
) -> list[tuple[str | Path, dict[str, Any]]]:
    """With no pack named, each installed one that can run. `tell` hears why each of the others cannot."""
    sources: Sequence[str | Path] = named or packs_for(options.get("groups"), tell)
    packs = {source: load_pack(source) for source in sources}
    methods = {source: load_method(pack.method) for source, pack in packs.items()}
    lacking = {source: why for source, pack in packs.items() if (why := methods[source].needs_data(pack))}
    if not named and not options.get("data"):
        for why in lacking.values():
            tell(f"Left out: {why}")
        sources = [source for source in sources if source not in lacking]
    takers = {"data": set(lacking), "rubric": {each for each in sources if methods[each].takes_rubric}}
    # An option that no pack takes stays with them all, so that the first says why.
    return [
        (source, {key: value for key, value in options.items() if source in (takers.get(key) or sources)})
        for source in sources
    ]
