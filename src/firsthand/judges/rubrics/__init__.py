"""Rubrics: a question about a reply, with its labels. Each built-in one is a YAML file in this folder."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from firsthand.documents import read_yaml
from firsthand.errors import BadInput
from firsthand.judges.rubrics.schema import Choice, Example, Flag, Rubric, in_language

__all__ = ["Choice", "Example", "Flag", "Rubric", "builtin_rubrics", "in_language", "load_rubric"]


def builtin_rubrics() -> list[str]:
    return list(_names())


@cache
def _names() -> list[str]:
    entries = (entry.name for entry in files(__name__).iterdir())
    return sorted(name.removesuffix(".yaml") for name in entries if name.endswith(".yaml"))


def load_rubric(source: str | Path) -> Rubric:
    """The built-in rubric of that name, or the rubric in a YAML file."""
    if isinstance(source, str) and source.strip().lower() in builtin_rubrics():
        return _builtin(source.strip().lower())
    path = Path(source)
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise BadInput(
            f"There is no rubric named {str(source)!r}. "
            f"Choose {', '.join(builtin_rubrics())}, or give the path of a YAML file."
        )
    return read_yaml(path, Rubric)


@cache
def _builtin(name: str) -> Rubric:
    return read_yaml(files(__name__).joinpath(f"{name}.yaml").read_bytes(), Rubric, name=f"{name}.yaml")
