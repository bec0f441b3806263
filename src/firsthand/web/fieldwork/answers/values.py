"""From a cell to an answer on a scale. What is not certain is left for the organiser to say."""

import re
import unicodedata
from typing import Final, Literal

from firsthand.web.core.protocol.questionnaires import Scale
from firsthand.web.fieldwork.answers.sheets import fold

SKIPPED: Final = "skipped"
# None where the cell is not understood.
Meaning = int | Literal["skipped"] | None
# Numbers are the scale's own values, or count its choices from 1 as Qualtrics does unless told otherwise.
Numbers = Literal["values", "positions", ""]

_NUMBER = re.compile(r"([-+]?\d{1,4})(?:[.,]0+)? ?점?")
_NUMBERED_LABEL = re.compile(r"\(?[-+]?\d{1,3}점?[\s.):=-]*+(.+)|(.+?)\s*\([-+]?\d{1,3}점?\)")
# Qualtrics's code for a question that was seen and not answered.
_UNANSWERED = -99


def number_in(cell: str) -> int | None:
    found = _NUMBER.fullmatch(_plain(cell))
    return int(found[1]) if found else None


def counts_from_one(scale: Scale) -> bool:
    return scale.low == scale.step == 1


def meaning_of(cell: str, scale: Scale, numbers: Numbers) -> Meaning:
    if (number := number_in(cell)) is not None:
        if number == _UNANSWERED and number not in scale.values:
            return SKIPPED
        if numbers == "positions" or counts_from_one(scale):
            return scale.values[number - 1] if 1 <= number <= len(scale.values) else None
        return number if numbers and number in scale.values else None
    numbered = _NUMBERED_LABEL.fullmatch(_plain(cell))
    for words in filter(None, map(fold, (cell, (numbered[1] or numbered[2]) if numbered else ""))):
        found = {label.value for label in scale.labels if words in (fold(label.text.ko), fold(label.text.en))}
        if len(found) == 1:
            return found.pop()
    return None


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell[:300]).replace("−", "-").strip()
