"""Protocols as YAML: reading, writing, and the templates and scoring keys that ship."""

from functools import cache
from pathlib import Path
from typing import Any

from pydantic import RootModel

from firsthand.documents import dump_yaml, read_yaml
from firsthand.errors import BadInput
from firsthand.web.core.protocol.questionnaires import Questionnaire
from firsthand.web.core.protocol.schema import Protocol

TEMPLATES = ("college-prestige", "mental-health", "blank")
_DATA = Path(__file__).parent / "data"


def read_protocol(source: Path | bytes, *, name: str = "") -> Protocol:
    return read_yaml(source, Protocol, name=name)


def write_protocol(protocol: Protocol) -> str:
    return dump_yaml(_without_blanks(protocol.model_dump(mode="json")))


def _without_blanks(value: Any) -> Any:
    """Numbers stay even at their default, so that the file states every limit."""
    if isinstance(value, list):
        return [_without_blanks(child) for child in value]
    if not isinstance(value, dict):
        return value
    kept = {key: _without_blanks(child) for key, child in value.items()}
    return {key: child for key, child in kept.items() if child not in ("", None, [])}


def _shipped(name: str) -> dict[str, Any]:
    return read_yaml(_DATA / f"{name}.yaml", RootModel[dict[str, Any]]).root


def _overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _overlay(base[key], value) if both else value
    return merged


@cache
def load_template(name: str) -> Protocol:
    if name not in TEMPLATES:
        raise BadInput(f"There is no template '{name}'. Choose from {', '.join(TEMPLATES)}.")
    data = _overlay(_shipped("common") | _shipped("own-items"), _shipped(name))
    examples = data.pop("card_examples", {})
    data["cards"] = [card | {"example": examples.get(card["id"])} for card in data["cards"]]
    return Protocol.model_validate(data)


@cache
def own_questionnaires() -> tuple[Questionnaire, ...]:
    """Our own short items, with wording."""
    return load_template("blank").questionnaires


@cache
def standard_keys() -> tuple[Questionnaire, ...]:
    """Standard instruments: structure and scoring, without wording."""
    return tuple(Questionnaire.model_validate(key) for key in _shipped("standard-keys")["questionnaires"])
