"""Providers, judges, methods and packs are found through entry points, built-in or not."""

import sys
from functools import lru_cache
from importlib.metadata import entry_points
from typing import Any, Literal

from firsthand.errors import BadInput

Kind = Literal["providers", "judges", "methods", "packs"]


@lru_cache(maxsize=1)
def _installed(_path: tuple[str, ...]) -> Any:
    """Finding these reads a file of every installed package."""
    return entry_points()


def names(kind: Kind) -> list[str]:
    return sorted(_installed(tuple(sys.path)).select(group=f"firsthand.{kind}").names)


def load(kind: Kind, name: str) -> Any:
    """Import the object registered as `name`. Other plug-ins stay unloaded, so one cannot break another."""
    found = _installed(tuple(sys.path)).select(group=f"firsthand.{kind}", name=name)
    if not found:
        raise BadInput(f"There is no {kind[:-1]} named {name!r}. Installed {kind}: {', '.join(names(kind))}.")
    if len({entry.value for entry in found}) > 1:
        rivals = " and ".join(sorted(entry.value for entry in found))
        raise BadInput(f"Two packages register the {kind[:-1]} {name!r}: {rivals}. Uninstall one.")
    entry = next(iter(found))
    try:
        return entry.load()
    except (ImportError, AttributeError) as error:
        raise BadInput(f"The {kind[:-1]} {name!r} ({entry.value}) cannot be loaded: {error}") from error
