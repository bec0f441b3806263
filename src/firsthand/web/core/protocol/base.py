"""What every part of a protocol is made of."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from firsthand.documents import Misplaced

Language = Literal["ko", "en"]
LANGUAGES: tuple[Language, ...] = ("ko", "en")
MAX_TEXT = 20_000

# PostgreSQL cannot store NUL, and a lone surrogate cannot be written as UTF-8.
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_HANGUL = re.compile(r"[가-힣\u1100-\u11ff]")


class Invalid(Misplaced):
    """Keeps the message apart from its values, so that a page can translate it. `catalogues` collects it."""

    def __init__(self, message: str, *path: str | int, **values: object) -> None:
        super().__init__(message % values, *path)
        self.message = message
        self.values = values


def _tidy(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _UNSTORABLE.sub("", text)).strip()


def _check_id(name: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", name):
        raise Invalid("'%(name)s' cannot be an id: use up to 40 of a-z, 0-9, - and _", name=name[:50])
    return name


Words = Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(_tidy)]
Id = Annotated[str, AfterValidator(_check_id)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Text(Part):
    """Something that a participant reads, in each language. Plain text: a blank line parts paragraphs."""

    ko: Words = ""
    en: Words = ""

    @model_validator(mode="before")
    @classmethod
    def _from_one_language(cls, given: Any) -> Any:
        if isinstance(given, str | int):
            return {"ko" if _HANGUL.search(str(given)) else "en": str(given)}
        return {} if given is None else given

    def only(self, language: str) -> str:
        """The text in exactly this language; empty where it is not written."""
        return self.ko if language.startswith("ko") else self.en

    def pick(self, language: str) -> str:
        """The text in this language, or else in the other."""
        return self.only(language) or self.en or self.ko

    def __bool__(self) -> bool:
        return bool(self.ko or self.en)


def refuse_repeats(names: Iterable[object], *path: str | int) -> None:
    seen = set()
    for index, name in enumerate(names):
        if name in seen:
            raise Invalid("'%(name)s' is there more than once", *path, index, name=name)
        seen.add(name)


def texts_in(value: object, path: tuple[str | int, ...] = ()) -> Iterator[tuple[tuple[str | int, ...], Text]]:
    """Every text inside a part, with its path."""
    if isinstance(value, Text):
        yield path, value
    elif isinstance(value, Part):
        for name, child in value:
            yield from texts_in(child, (*path, name))
    elif isinstance(value, tuple):
        for index, child in enumerate(value):
            yield from texts_in(child, (*path, index))
