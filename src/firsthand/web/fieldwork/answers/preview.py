"""A plan, as its page shows it."""

from collections import defaultdict
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.web.core.protocol import Protocol
from firsthand.web.core.protocol.questionnaires import Questionnaire
from firsthand.web.fieldwork.answers.planning import Entry, Matching, Plan, Reading
from firsthand.web.fieldwork.answers.values import SKIPPED, Meaning

_FAULTS_SHOWN = 10
_ROWS_SHOWN = 20
_READINGS_SHOWN = 40
_PEOPLE_SHOWN = 3


def shown(plan: Plan, protocol: Protocol, matching: Matching) -> dict[str, Any]:
    entries: dict[str, list[Entry]] = defaultdict(list)
    for entry in plan.entries:
        entries[entry.questionnaire.id].append(entry)
    parts = [_part(each, entries[each.id], plan, matching) for each in protocol.questionnaires]
    return {
        "faults": plan.faults[:_FAULTS_SHOWN],
        "more_faults": max(0, len(plan.faults) - _FAULTS_SHOWN),
        "people": len({entry.participant.pk for entry in plan.entries}),
        "left_out": [
            (
                reason,
                len(rows),
                ", ".join(map(str, sorted(rows)[:_ROWS_SHOWN])) + " …" * (len(rows) > _ROWS_SHOWN),
            )
            for reason, rows in plan.left_out.items()
        ],
        "parts": sorted(parts, key=lambda part: not part["matched"]),
        "distressed": [
            entry.participant.pseudonym
            for entry in entries["distress"]
            if (entry.answers.get("distress") or 0) >= protocol.distress.pause_at
        ],
    }


def _part(
    questionnaire: Questionnaire, entries: list[Entry], plan: Plan, matching: Matching
) -> dict[str, Any]:
    language = get_language()
    items = [
        {
            "name": f"column.{questionnaire.id}.{item.id}",
            "label": item.text.pick(language) or item.id,
            "place": matching.columns.get((questionnaire.id, item.id)),
        }
        for item in questionnaire.items
    ]
    readings = [each for each in plan.readings.values() if each.questionnaire.id == questionnaire.id]
    readings.sort(key=lambda each: (each.understood is not None, _order(each.understood), each.cell))
    matched = sum(item["place"] is not None for item in items)
    return {
        "title": questionnaire.title.pick(language) or questionnaire.id,
        "items": items,
        "matched": matched,
        "people": len(entries),
        "readings": [_reading(each, matching) for each in readings[:_READINGS_SHOWN]],
        "needs_attention": 0 < matched < len(items) or any(each.understood is None for each in readings),
        "scores": [key.id for key in questionnaire.scores],
        "examples": [
            (entry, [score.value for score in questionnaire.score(entry.answers).values()])
            for entry in entries[:_PEOPLE_SHOWN]
        ],
    }


def _order(meaning: Meaning) -> int:
    return meaning if isinstance(meaning, int) else 1000


def _reading(reading: Reading, matching: Matching) -> dict[str, Any]:
    options = {
        str(value): f"{value} {label}".strip() for value, label in reading.scale.options(get_language())
    }
    options[SKIPPED] = _("No answer")
    first = options.get(str(reading.understood), _("Choose what this means"))
    chosen = matching.meanings.get(reading.name, "")
    return {
        "name": reading.name,
        "cell": reading.cell[:80],
        "count": reading.count,
        "is_unknown": reading.meaning is None,
        "options": [
            (value, label, value == chosen)
            for value, label in {"": first, **options}.items()
            if value != str(reading.understood)
        ],
    }
