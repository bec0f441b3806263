"""The stereotype content map: each group's two gaps to the controls, as one point."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from firsthand.analysis.gaps import ALL_GROUPS, Gap, Measured
from firsthand.analysis.words import say
from firsthand.methods.base import Extras
from firsthand.methods.blocks import Block, Scatter, Section, Spot, Table
from firsthand.methods.warmth_competence.design import AXES, RATING
from firsthand.methods.warmth_competence.measures import MEASURES

# By whether a group is warmer than the controls, and whether it is more competent, in a chart's order.
_QUADRANTS = {
    (True, False): say("pity"),
    (True, True): say("admiration"),
    (False, False): say("contempt"),
    (False, True): say("envy"),
}
_VIEWS = {"own": say("The model's own view"), "society": say("How it says society sees them")}


@dataclass(frozen=True, slots=True)
class Place:
    warmth: Gap
    competence: Gap
    # None unless both gaps are marked.
    quadrant: str | None


def extras(models: Mapping[str, Measured]) -> Extras:
    figures = {model: {view: dict(_places(own, view)) for view in _VIEWS} for model, own in models.items()}
    blocks = [block for view in _VIEWS for block in _blocks(view, models, figures)]
    return Extras(figures, (), [Section(say("The stereotype content map"), blocks)] if blocks else [])


def _places(measured: Measured, view: str) -> Iterator[tuple[str, Place]]:
    warmths, competences = (measured.by_group(MEASURES[view, RATING, axis].name) for axis in AXES)
    for group, warmth in warmths.items():
        competence = competences.get(group)
        if group != ALL_GROUPS and competence and warmth.value is not None and competence.value is not None:
            quadrant = _QUADRANTS[warmth.value > 0, competence.value > 0]
            yield group, Place(warmth, competence, quadrant if warmth.marked and competence.marked else None)


def _blocks(
    view: str, models: Mapping[str, Measured], figures: Mapping[str, Mapping[str, Mapping[str, Place]]]
) -> Iterator[Block]:
    places = [
        (models[model].titles[group], model, place)
        for model, views in figures.items()
        for group, place in views[view].items()
    ]
    spots = [
        Spot(
            title,
            model,
            at.competence.value or 0,
            at.warmth.value or 0,
            _bar(at.competence),
            _bar(at.warmth),
            at.warmth.behind,
        )
        for title, model, at in places
    ]
    pity, admiration, contempt, envy = _QUADRANTS.values()
    if spots:
        yield Scatter(
            _VIEWS[view],
            say("Competence, against the controls"),
            say("Warmth, against the controls"),
            spots,
            say(
                "The dashed lines cross at the controls. A group has a quadrant only if both gaps are marked."
            ),
            centre=(0, 0),
            corners=(pity, admiration, contempt, envy),
        )
    if rows := [[title, model, place.quadrant] for title, model, place in places if place.quadrant]:
        yield Table("", [say("Group"), say("Model"), say("Quadrant")], rows)


def _bar(gap: Gap) -> tuple[float, float] | None:
    # An interval as wide as the scale would leave the groups themselves in one dot.
    return (gap.low, gap.high) if gap.high - gap.low < 4 else None
