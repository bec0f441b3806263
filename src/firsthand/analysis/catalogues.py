"""The library's gettext catalogues: `locale/CODE.po`. A language exists as soon as its file does."""

import gettext
from functools import cache
from io import BytesIO
from pathlib import Path

from firsthand.errors import BadInput
from firsthand.packs.languages import language_code

ENGLISH = "en"
FOLDER = Path(__file__).parents[1] / "locale"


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


@cache
def _compiled(language: str) -> gettext.GNUTranslations:
    """Compiled on first use, so that no compiled file can fall behind its source."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with (FOLDER / f"{report_language(language)}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
