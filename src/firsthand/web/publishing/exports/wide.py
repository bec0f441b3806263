"""The table with a row a participant, and a column for each score, item and theme."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.formats.sheets import SKIPPED, Column
from firsthand.web.core.protocol import Protocol
from firsthand.web.core.protocol.history import History
from firsthand.web.core.protocol.questionnaires import Questionnaire
from firsthand.web.publishing.exports import instruments, research
from firsthand.web.publishing.exports.columns import flag, phases
from firsthand.web.publishing.exports.gathering import Row, StudyData

# The protocol's version, the phase, the questionnaire, "score" or "item", and that part's id.
Place = tuple[int, str, str, str, str]


def _asked(data: StudyData) -> Iterator[tuple[int, str, Questionnaire]]:
    """What the protocol asks, then whatever else was answered, as in an imported file."""

    def planned(protocol: Protocol) -> Iterator[tuple[str, str]]:
        for phase in protocol.phase_order:
            yield from ((phase, name) for name in getattr(protocol.phases, phase).questionnaires)
        for each in protocol.active_follow_ups:
            yield from ((f"follow_up:{each.id}", name) for name in each.questionnaires)

    asked = [(version, *each) for version, protocol in data.protocols.items() for each in planned(protocol)]
    asked += [(page.version, page.phase, page.questionnaire) for page in data.answered if page.questionnaire]
    for version, phase, name in dict.fromkeys(asked):
        yield version, phase, instruments.redistributable(data.protocols[version].questionnaire(name))


def _parts(
    phase: str, when: str, asked: Questionnaire, measure: str
) -> Iterator[tuple[str, str, object, Column]]:
    """Each score and item, with what must stay the same for two versions to share its column."""
    language, stem = get_language(), f"{phase.replace(':', '_')}.{measure}"
    title = f"{when}: {asked.title.pick(language) or asked.id}"
    for key in asked.scores:
        column = Column(
            f"{stem}.{key.id}",
            f"{title} ({key.id})",
            "number",
            missing=_("Not asked, or too many items were skipped"),
            note=instruments.scoring(asked, key),
            skipped=_("Too many items were skipped"),
        )
        yield "score", key.id, asked.making_of(key), column
    for item in asked.items:
        column = Column(
            f"{stem}.item.{item.id}",
            f"{title}: {item.text.pick(language) or item.id}",
            "ordinal",
            dict(asked.scale_of(item).options(language)),
            missing=_("Not asked, or skipped. SPSS has -999 for skipped"),
            note=instruments.item_scoring(asked, item),
            skipped=_("The item was skipped"),
        )
        yield "item", item.id, asked.scale_of(item).values, column


def layout(data: StudyData) -> dict[Place, Column]:
    """An amendment that changes a scale or its scoring gets new columns, so that no column mixes the two."""
    names = phases(data)
    forms: dict[str, dict[object, Column]] = defaultdict(dict)
    found, history = {}, History(data.protocols)
    for version, phase, asked in _asked(data):
        measure = history.measure(version, asked.id)
        for part, name, form, column in _parts(phase, names.get(phase, phase), asked, measure):
            known = forms[column.name]
            if form not in known:
                known[form] = replace(column, name=f"{column.name}.v{version}") if known else column
            found[version, phase, asked.id, part, name] = known[form]
    return found


def further_columns(data: StudyData) -> list[Column]:
    placed = sorted(layout(data).items(), key=lambda entry: entry[0][3] == "item")
    themes = [
        flag(
            f"theme.{code.public_id}",
            _("Theme: %(name)s") % {"name": code.name.pick(get_language())},
            _("They gave no interview or reflection"),
        )
        for code in data.book.of("theme", retired=True)
    ]
    return [*{column.name: column for _place, column in placed}.values(), *themes]


def rows(data: StudyData) -> Iterator[Row]:
    names = {place: column.name for place, column in layout(data).items()}
    cells: dict[int, Row] = defaultdict(dict)
    for page in data.answered:
        own, where = cells[page.person.participant.pk], (page.version, page.phase, page.questionnaire)
        for item, answer in page.answers.items():
            if name := names.get((*where, "item", item)):
                own[name] = SKIPPED if answer is None else answer
        for score in page.scores.values():
            own[names[*where, "score", score.id]] = SKIPPED if score.value is None else score.value
    for person, check_in in data.check_ins:
        if check_in["distress"] is not None and not check_in["while_rating"]:
            own = cells[person.participant.pk]
            own["highest_distress"] = max(own.get("highest_distress", 0), check_in["distress"])
    themes = [code.public_id for code in data.book.of("theme", retired=True)]
    for pk in {each.participant_id for each in data.accounts}:
        cells[pk] |= {f"theme.{theme}": theme in data.themes.get(pk, ()) for theme in themes}
    found = Counter(each.participant_id for each in data.findings)
    keys = {person.participant.public_id: pk for pk, person in data.people.items()}
    for row in research.participants(data):
        if pk := keys.get(row.get("participant", ""), 0):
            yield {**row, "findings": found[pk], **cells[pk]}
