"""Questionnaires in the codebook: items, answers and scoring, without wording that belongs to others."""

from collections.abc import Iterator

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.web.core.protocol import Protocol, Text
from firsthand.web.core.protocol.questionnaires import Questionnaire, QuestionnaireItem, Scale, ScoreKey
from firsthand.web.publishing.exports.gathering import Row, StudyData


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


def redistributable_protocol(protocol: Protocol) -> Protocol:
    return protocol.model_copy(
        update={"questionnaires": tuple(map(redistributable, protocol.questionnaires))}
    )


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
    language, past = get_language(), data.study.history
    for version, protocol in data.protocols.items():
        for each in map(redistributable, protocol.questionnaires):
            terms = " ".join(filter(None, (each.source.pick(language), each.notice.pick(language))))
            about = {
                "protocol_version": version,
                "questionnaire": past.measure(version, each.id),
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
