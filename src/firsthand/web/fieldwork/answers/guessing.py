"""A first guess at which column holds what. The organiser sees it before anything is kept."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from firsthand.web.core.protocol.questionnaires import Questionnaire
from firsthand.web.fieldwork.answers.sheets import Column, Sheet, fold

# A questionnaire's id and an item's.
Key = tuple[str, str]


def pseudonym_column(sheet: Sheet, known: Collection[str]) -> int | None:
    """The one in which most cells name a participant."""
    found = Counter(
        place
        for response in sheet.responses[:200]
        for place, cell in enumerate(response.cells)
        if fold(cell) in known
    )
    if found:
        return found.most_common(1)[0][0]
    headed = (
        place
        for place, column in enumerate(sheet.columns)
        if re.search("(?i)pseudonym|가명|별명", str(column))
    )
    return next(headed, None)


def item_columns(sheet: Sheet, questionnaires: Sequence[Questionnaire]) -> dict[Key, int]:
    """By wording, or else by name. Where two columns or two items fit equally, none is guessed."""
    by_name: dict[str, set[int]] = {}
    for place, column in enumerate(sheet.columns):
        for name in _names(column):
            by_name.setdefault(name, set()).add(place)
    guesses = {}
    for questionnaire in questionnaires:
        for number, item in enumerate(questionnaire.items, 1):
            names = (
                item.text.ko,
                item.text.en,
                questionnaire.id + item.id,
                item.id,
                f"{questionnaire.id}{number}",
            )
            # "q1" of a questionnaire is seldom Qualtrics's Q1.
            wanted = [fold(name) for name in names if not re.fullmatch(r"q?\d*", name)]
            places = next((by_name[name] for name in wanted if name in by_name), set())
            if len(places) == 1:
                guesses[questionnaire.id, item.id] = next(iter(places))
    uses = Counter(guesses.values())
    return {key: place for key, place in guesses.items() if uses[place] == 1}


def _names(column: Column) -> set[str]:
    """Also the row of a grid, which Google Forms puts in brackets and Qualtrics after a dash."""
    names = set()
    for text in (column.heading, column.question):
        for part in (text, text.removesuffix("]").rpartition("[")[2], text.rpartition(" - ")[2]):
            names |= {fold(part), fold(re.sub(r"^\s*[A-Za-z]?\d{1,3}(?:-\d{1,3})?[.)]\s*", "", part[:2000]))}
    return names - {""}
