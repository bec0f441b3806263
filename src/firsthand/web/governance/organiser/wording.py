"""Putting pasted or uploaded wording into a questionnaire, each item in its place."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import PurePath

from django.utils.translation import gettext as _

from firsthand.documents import read_text
from firsthand.errors import BadInput
from firsthand.tables import read_table
from firsthand.web.governance.organiser.editor.layout import Data, free_id

# Each item's text by language, under its id or its number.
Wording = dict[str, dict[str, str]]

_NUMBERED = re.compile(r"\(?[Qq]?(\d{1,3})(?:[.):．）](?!\d)|\t)\s*(.*)")
_CIRCLED = {0x2460 + index: f"{index + 1}." for index in range(20)}
_KEY_COLUMNS = ("id", "item_id", "number", "no", "no.", "#", "번호")
_TEXT_COLUMNS = ("text", "wording", "question", "item", "문항", "질문", "내용")
_LANGUAGE_COLUMNS = {"ko": "ko", "korean": "ko", "한국어": "ko", "en": "en", "english": "en", "영어": "en"}


def from_text(text: str, language: str) -> Wording:
    """An item a line. Where lines are numbered, one without a number continues the item above it."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    lines = [line[0].translate(_CIRCLED) + line[1:] for line in lines]
    if all(re.match(rf"{number} +\S", line) for number, line in enumerate(lines, 1)):
        lines = [line.replace(" ", ". ", 1) for line in lines]
    if not any(_NUMBERED.fullmatch(line) for line in lines):
        return {str(number): {language: line.lstrip("-•·* \t")} for number, line in enumerate(lines, 1)}
    wording: Wording = {}
    for line in lines:
        if numbered := _NUMBERED.fullmatch(line):
            _add(wording, str(int(numbered[1])), {language: numbered[2]})
        elif wording:
            last = next(reversed(wording.values()))
            last[language] = f"{last[language]} {line}".strip()
        else:
            raise BadInput(
                _("“%(line)s” comes before the first numbered item. Leave it out.") % {"line": line[:60]}
            )
    return wording


def from_file(content: bytes, name: str, language: str) -> Wording:
    if PurePath(name).suffix.lower() in (".txt", ".md", ""):
        return from_text(read_text(content, name=name), language)
    table = read_table(content, name=name)
    key = next((column for column in _KEY_COLUMNS if column in table.columns), None)
    columns = {_LANGUAGE_COLUMNS[column]: column for column in table.columns if column in _LANGUAGE_COLUMNS}
    if not columns:
        text = next((column for column in _TEXT_COLUMNS if column in table.columns), None)
        if text is None:
            raise BadInput(_("%(name)s needs a column headed text, ko or en.") % {"name": name})
        columns = {language: text}
    wording: Wording = {}
    for number, row in enumerate(table.rows, 1):
        item = unicodedata.normalize("NFKC", row.cells[key]).strip().lower() if key else str(number)
        item = re.sub(r"^0*(\d+)(?:\.0*)?$", r"\1", item)
        _add(wording, item, {each: " ".join(row.cells[column].split()) for each, column in columns.items()})
    return wording


def _add(wording: Wording, item: str, texts: dict[str, str]) -> None:
    if item in wording:
        raise BadInput(_("Item %(item)s is there more than once.") % {"item": item[:40]})
    wording[item] = texts


def apply(questionnaire: Data, wording: Wording, earlier: Sequence[Data] = ()) -> None:
    """Word each item, or make the items of a questionnaire that has none, with no id of `earlier` ones."""
    if not wording:
        raise BadInput(_("Paste the items, or choose a file."))
    items = questionnaire["items"]
    if not items:
        for name in wording:
            wanted = f"q{name}" if name.isdecimal() else name
            is_taken = any(item["id"] == wanted for item in (*earlier, *items))
            items.append({"id": free_id("q", [*earlier, *items]) if is_taken else wanted, "text": {}})
        ids = [item["id"] for item in items]
        wording = dict(zip(ids, wording.values(), strict=True))
        if not questionnaire["standard"]:
            questionnaire["scores"] = [{"id": "mean", "items": ids}]
    if len(wording) != len(items):
        counts = {"expected": len(items), "found": len(wording)}
        raise BadInput(_("This questionnaire has %(expected)s items, but %(found)s were given.") % counts)
    known = {name for number, item in enumerate(items, 1) for name in (item["id"], str(number))}
    if unknown := [name for name in wording if name not in known]:
        raise BadInput(_("“%(item)s” is not the number or id of an item.") % {"item": unknown[0][:40]})
    for number, item in enumerate(items, 1):
        given = wording.get(item["id"]) or wording.get(str(number)) or {}
        if not any(given.values()):
            raise BadInput(
                _("There is no wording for item %(number)s (%(id)s).") % {"number": number, "id": item["id"]}
            )
        item["text"] |= {language: text for language, text in given.items() if text}
