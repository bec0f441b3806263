"""The first screen of a report on several packs. It has the shape of one pack's."""

from collections.abc import Sequence

from firsthand.analysis.words import joined, say, say_count
from firsthand.methods.blocks import Forest, Point
from firsthand.methods.wording import listed, percent
from firsthand.reports.answer import (
    CHECK_FIRST,
    Answer,
    Lead,
    finding_sentence,
    missing_line,
    span_of,
    tested_gaps,
    what_could_be_missed,
)
from firsthand.reports.part import Part


def overview_of(parts: Sequence[Part]) -> Answer:
    leads = [(part, lead) for part in parts if (lead := part.answer.lead)]
    leads.sort(key=lambda pair: pair[1].rank, reverse=True)
    found = [part.title for part, lead in leads if lead.is_confirmed]
    untested = [part.title for part in parts if part.answer.lead is None]
    if found:
        sentences = [
            say_count(
                "{number} of {packs} packs found a clear gap: {titles}.",
                "{number} of {packs} packs found clear gaps: {titles}.",
                len(found),
                packs=len(parts),
                titles=listed([say("“{title}”", title=each) for each in found], 4),
            ),
            finding_sentence(leads[0][1]),
            say("That is the widest gap, and it is too clear to be chance."),
        ]
    elif leads and leads[0][1].is_finding:
        sentences = [finding_sentence(leads[0][1]), CHECK_FIRST]
    elif leads:
        tested = {
            f"{place} {model}": each
            for place, part in enumerate(parts)
            for model, each in part.models.items()
            if tested_gaps(each)
        }
        none = say_count(
            "No group was clearly treated worse in the 1 pack that could compare groups.",
            "No group was clearly treated worse in any of the {number} packs that could compare groups.",
            len(parts) - len(untested),
        )
        sentences = [none, *what_could_be_missed(tested)]
    else:
        sentences = [say("No pack could compare its groups, so nothing is known of how any is treated.")]
    chart = Forest(
        say("The widest gap in each pack"),
        say("Percent of each measure's scale"),
        [_point(part, lead) for part, lead in leads],
        say("Packs measure different things, so a longer bar need not be a graver harm."),
    )
    missing = missing_line([each for part in parts for each in part.models.values()])
    judged = dict.fromkeys(part.answer.trust for part in parts if part.is_judged)
    trust = parts[0].answer.trust if not judged else next(iter(judged)) if len(judged) == 1 else _SEVERAL
    return Answer(sentences, leads[0][1] if leads else None, chart if leads else None, missing, trust)


_SEVERAL = say("Some packs rest on a judge, which makes mistakes. Each says below how far to trust it.")


def _point(part: Part, lead: Lead) -> Point:
    """Turned so that a wider gap is further right, whichever way the measure runs."""
    gap = lead.gap
    sign = lead.measure.signs[-1 if (gap.value or 0) < 0 else 0]
    low, high = sorted(100 * sign * end / span_of(lead) for end in (gap.low, gap.high))
    row = joined(" · ", [part.title, lead.measured.title(gap.group), *[lead.model] * (len(part.models) > 1)])
    text = percent(gap.size).replace("-", "−")
    return Point(row, "", 100 * gap.size, low, high, gap.marked, lead.is_finding, text, gap.behind)
