"""The library's gettext catalogues: `locale/CODE.po`. A language exists as soon as its file does."""

import gettext
import re
from functools import cache
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING

from firsthand.errors import BadInput
from firsthand.packs.languages import language_code

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog

ENGLISH = "en"
FOLDER = Path(__file__).parents[1] / "locale"
# A message with fewer letters of its own, such as "{first} and {last}", would fit too much.
_TELLING = 18


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))]


def report_language(typed: str) -> str:
    """The code of a language that reports can be written in."""
    if (code := language_code(typed)) not in languages():
        raise BadInput(f"--report-language {typed}: reports are written in {', '.join(languages())}.")
    return code


def template(language: str, message: str, context: str = "") -> str:
    # For the empty message gettext gives the catalogue's header.
    if language == ENGLISH or not message:
        return message
    catalogue = _compiled(language)
    return catalogue.pgettext(context, message) if context else catalogue.gettext(message)


def plural_template(language: str, one: str, many: str, number: int) -> str:
    if language == ENGLISH:
        return one if number == 1 else many
    return _compiled(language).ngettext(one, many, number)


def source_of(language: str, sentence: str) -> tuple[str, dict[str, str]]:
    """The message that an English sentence was made from, and the values of its slots."""
    for message, pattern in _patterns(language) if language != ENGLISH else ():
        if found := pattern.fullmatch(sentence):
            return message, found.groupdict()
    return sentence, {}


@cache
def _patterns(language: str) -> list[tuple[str, re.Pattern[str]]]:
    found = []
    for message in (each.id for each in _read(language) if isinstance(each.id, str) and "{" in each.id):
        parts = [(text, slot) for text, slot, _, _ in Formatter().parse(message)]
        if sum(len(text) for text, _ in parts) >= _TELLING and len({slot for _, slot in parts}) == len(parts):
            pattern = "".join(re.escape(text) + (f"(?P<{slot}>.+?)" if slot else "") for text, slot in parts)
            found.append((message, re.compile(pattern)))
    return found


@cache
def _read(language: str) -> "Catalog":
    from babel.messages.pofile import read_po

    with (FOLDER / f"{report_language(language)}.po").open("rb") as source:
        return read_po(source)


@cache
def _compiled(language: str) -> gettext.GNUTranslations:
    """Compiled on first use, so that no compiled file can fall behind its source."""
    from babel.messages.mofile import write_mo

    compiled = BytesIO()
    write_mo(compiled, _read(language))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
