"""The last step of a report: putting what it shows into one language, or into the server's terms."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from firsthand.analysis.words import Words, term, translated
from firsthand.charters.labels import label
from firsthand.methods.blocks import Code

T = TypeVar("T")


def in_words(shown: T, language: str) -> T:
    """A copy of text, blocks or JSON, with all of its `Words` in this language."""
    return cast(T, _copy(shown, lambda words: translated(words, language)))


def charter_label(name: str, language: str) -> str:
    return translated(term(label(name)), language)


def for_browser(shown: T) -> T:
    """A copy that names the server's buttons, and holds no command."""
    return cast(T, _copy(shown, lambda words: words.in_browser or words, without=Code))


def _copy(value: Any, change: Callable[[Words], str], without: type | tuple[()] = ()) -> Any:
    if isinstance(value, Words):
        return change(value)
    if isinstance(value, list | tuple):
        return [_copy(each, change, without) for each in value if not isinstance(each, without)]
    if isinstance(value, dict):
        return {key: _copy(each, change, without) for key, each in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        return replace(
            value, **{f.name: _copy(getattr(value, f.name), change, without) for f in fields(value)}
        )
    return value
