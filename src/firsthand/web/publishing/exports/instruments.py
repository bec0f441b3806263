"""Questionnaires as tables: their items and scoring, and the wide table with a column for each."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.formats.sheets import SKIPPED, Column
from firsthand.web.core.protocol import Text
from firsthand.web.core.protocol.questionnaires import Questionnaire, QuestionnaireItem, Scale, ScoreKey
from firsthand.web.publishing.exports import research
from firsthand.web.publishing.exports.columns import flag, phases
from firsthand.web.publishing.exports.gathering import Row, StudyData

# The protocol's version, the phase, the questionnaire, "score" or "item", and that part's id.
Place = tuple[int, str, str, str, str]


def redistributable(questionnaire: Questionnaire) -> Questionnaire:
    """A standard or validated instrument, or one with a copyright notice, loses its wording."""
    if not (questionnaire.standard or questionnaire.validated or questionnaire.notice):
        return questionnaire

    def bare(scale: Scale | None) -> Scale | None:
        return scale and scale.model_copy(update={"labels": ()})

    items = tuple(
        item.model_copy(update={"text": Text(), "scale": bare(item.scale)}) for item in questionnaire.items
    )
    changes = {"items": items, "scale": bare(questionnaire.scale), "instructions": Text()}
    return questionnaire.model_copy(update=changes)


def item_scoring(questionnaire: Questionnaire, item: QuestionnaireItem) -> str:
    if not item.reverse:
        return ""
    scale = questionnaire.scale_of(item)
    return _("Reversed in scores: %(sum)s minus the answer.") % {"sum": scale.low + scale.high}


def scoring(questionnaire: Questionnaire, key: ScoreKey) -> str:
    turned = [item.id for item in questionnaire.items if item.reverse and item.id in key.items]
    values = {
        "items": ", ".join(key.items),
        "reversed": ", ".join(turned),
        "most": key.max_missing,
        "bands": ", ".join(f"{band.name} {band.low:g} – {band.high:g}" for band in key.bands),
    }
    sentences = (
        _("The sum of: %(items)s.") if key.method == "sum" else _("The mean of: %(items)s."),
        turned and _("Reversed first: %(reversed)s."),
        _("With up to %(most)s skipped, the mean of the rest stands in. With more, it is empty.")
        if key.max_missing
        else _("Empty if any item is skipped."),
        key.whole and _("Rounded half up."),
        key.bands and _("Bands: %(bands)s."),
        {"better": _("Higher is better."), "worse": _("Higher is worse.")}.get(key.higher_is),
        not questionnaire.validated and _("This scale is not validated."),
    )
    return " ".join(each % values for each in sentences if isinstance(each, str))


def items(data: StudyData) -> Iterator[Row]:
    language = get_language()
    for version, protocol in data.history.protocols.items():
        for each in map(redistributable, protocol.questionnaires):
            terms = " ".join(filter(None, (each.source.pick(language), each.notice.pick(language))))
            about = {
                "protocol_version": version,
                "questionnaire": data.history.measure(version, each.id),
                "terms": terms,
            }
            for item in each.items:
                options = each.scale_of(item).options(language)
                yield about | {
                    "part": "item",
                    "item": item.id,
                    "wording": item.text.pick(language),
                    "answers": "; ".join(f"{n} = {label}" if label else str(n) for n, label in options),
                    "scoring": item_scoring(each, item),
                }
            for key in each.scores:
                yield about | {"part": "score", "item": key.id, "scoring": scoring(each, key)}
        for question in protocol.interview:
            wording = question.text.pick(language)
            yield {"protocol_version": version, "part": "question", "item": question.id, "wording": wording}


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
            note=scoring(asked, key),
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
            note=item_scoring(asked, item),
            skipped=_("The item was skipped"),
        )
        yield "item", item.id, asked.scale_of(item).values, column


def _layout(data: StudyData) -> dict[Place, Column]:
    """An amendment that changes a scale or its scoring gets new columns, so that no column mixes the two."""
    names = phases(data)
    forms: dict[str, dict[object, Column]] = defaultdict(dict)
    found, protocols = {}, data.history.protocols
    # What the protocol asks, then whatever else was answered, as in an imported file.
    pages = [(version, *each) for version, protocol in protocols.items() for each in protocol.asked]
    pages += [(page.version, page.phase, page.questionnaire) for page in data.answered if page.questionnaire]
    for version, phase, questionnaire in dict.fromkeys(pages):
        asked = redistributable(protocols[version].questionnaire(questionnaire))
        measure = data.history.measure(version, asked.id)
        for part, name, form, column in _parts(phase, names.get(phase, phase), asked, measure):
            known = forms[column.name]
            if form not in known:
                known[form] = replace(column, name=f"{column.name}.v{version}") if known else column
            found[version, phase, asked.id, part, name] = known[form]
    return found


def wide_columns(data: StudyData) -> list[Column]:
    placed = sorted(_layout(data).items(), key=lambda entry: entry[0][3] == "item")
    columns = list({column.name: column for _place, column in placed}.values())
    for code in data.book.of("theme", retired=True):
        label = _("Theme: %(name)s") % {"name": code.name.pick(get_language())}
        columns.append(flag(f"theme.{code.public_id}", label, _("They gave no interview or reflection")))
    return columns


def wide_rows(data: StudyData) -> Iterator[Row]:
    names = {place: column.name for place, column in _layout(data).items()}
    # By the participant's public id.
    cells: dict[str, Row] = {name: {"findings": 0} for name in data.ids.values()}
    for page in data.answered:
        own, where = cells[data.ids[page.person]], (page.version, page.phase, page.questionnaire)
        for item, answer in page.answers.items():
            if name := names.get((*where, "item", item)):
                own[name] = SKIPPED if answer is None else answer
        for score in page.scores.values():
            own[names[*where, "score", score.id]] = SKIPPED if score.value is None else score.value
    for check_in in data.check_ins:
        if check_in["distress"] is not None and not check_in["while_rating"]:
            own = cells[check_in["participant"]]
            own["highest_distress"] = max(own.get("highest_distress", 0), check_in["distress"])
    themes = data.book.of("theme", retired=True)
    carried = {(each.participant_id, each.code) for each in data.codings if each.attempt_id is None}
    for pk in {each.participant_id for each in data.accounts}:
        cells[data.ids[pk]] |= {f"theme.{theme.public_id}": (pk, theme) in carried for theme in themes}
    for finding in data.findings:
        cells[data.ids[finding.participant_id]]["findings"] += 1
    return (row | cells[row["participant"]] for row in research.participants(data) if "participant" in row)
