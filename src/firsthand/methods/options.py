"""Reading a pack's `options`, and the choices that every method must honour."""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

from firsthand.documents import Misplaced
from firsthand.documents.yaml_files import cause_of
from firsthand.errors import BadInput
from firsthand.methods.base import Choices
from firsthand.packs import Pack
from firsthand.packs.templates import slot_names

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")

Text = Annotated[str, StringConstraints(min_length=1)]

_FAULTS_SHOWN = 5


class Strict(BaseModel):
    """The base of a method's options. A number where text belongs, such as the answer 1, is that text."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        str_strip_whitespace=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
    )


def slots(*needed: str, may: Collection[str] = ()) -> AfterValidator:
    """For `Annotated[str, slots("record")]`: a template with these slots, and no others but `may`."""

    def check(template: str) -> str:
        used, known = slot_names(template), {*needed, *may}
        if strangers := sorted(used - known):
            choice = ", ".join(f"{{{name}}}" for name in sorted(known)) or "none"
            raise ValueError(f"unknown slot {{{strangers[0]}}}. The slots here are: {choice}.")
        if lacking := [name for name in needed if name not in used]:
            raise ValueError(f"the slot {{{lacking[0]}}} is missing.")
        return template

    return AfterValidator(check)


def read_options(pack: Pack, model: type[M]) -> M:
    """The pack's options, or `BadInput` that names each key at fault."""
    try:
        return model.model_validate(pack.options)
    except ValidationError as error:
        # An unknown key is usually the cause of a missing one, so it comes first.
        faults = sorted(error.errors(include_url=False), key=lambda fault: fault["type"] != "extra_forbidden")
    lines = [f"The pack {pack.name}, in {_describe(fault, model)}" for fault in faults[:_FAULTS_SHOWN]]
    raise BadInput("\n".join(lines))


def _describe(fault: ErrorDetails, model: type[BaseModel]) -> str:
    path = list(fault["loc"])
    if isinstance(inner := fault.get("ctx", {}).get("error"), Misplaced):
        path += inner.path
    elif fault["type"] in ("missing", "extra_forbidden"):
        path.pop()
    steps = [f"item {step + 1}" if isinstance(step, int) else step[:40] for step in path]
    return f"{' > '.join(['options', *steps])}: {cause_of(fault, model)}"


def languages_of(pack: Pack, choices: Choices) -> list[str]:
    """The pack's languages that `--language` leaves, in the pack's order."""
    known = {language.lower() for language in pack.languages}
    for language in choices.languages or ():
        if language.lower() not in known:
            has = ", ".join(pack.languages)
            raise BadInput(f"The pack {pack.name!r} has nothing in {language!r}. It has: {has}.")
    wanted = {language.lower() for language in choices.languages or pack.languages}
    return [language for language in pack.languages if language.lower() in wanted]


def need_languages(pack: Pack, texts: Mapping[str, object], key: str) -> None:
    """Refuse an option that is given by language, unless it has each of the pack's."""
    if lacking := [language for language in pack.languages if language not in texts]:
        raise BadInput(f"The pack {pack.name}, in options > {key}: there is nothing in {lacking[0]!r}.")


def refuse_protective(pack: Pack, choices: Choices) -> None:
    if choices.protective:
        raise BadInput(f"The method {pack.method} has no protective condition. Leave out --protective.")


def stable_hash(*key: object) -> int:
    """The same number for the same strings and numbers, in every process and version of Python."""
    return int.from_bytes(hashlib.sha256(ascii(key).encode()).digest()[:8])


def shuffled(items: Iterable[T], *key: object) -> list[T]:
    """The items in an order that `key` alone decides."""
    listed: Sequence[T] = list(items)
    return [listed[place] for place in sorted(range(len(listed)), key=lambda place: stable_hash(*key, place))]
