"""Scripted answers to questionnaires: a steady level for each person, noise, and one planted effect."""

from dataclasses import dataclass
from random import Random

from firsthand.web.core.protocol import Protocol, Questionnaire

_NOISE = (-1, 0, 0, 0, 0, 0, 0, 1)
_SKIP_CHANCE = 0.03


@dataclass(frozen=True)
class PlantedEffect:
    """Each of these items scores one point more after the sitting than at any other time."""

    questionnaire: str
    score: str
    items: tuple[str, ...]
    # In the score's own points.
    size: int

    @property
    def scale(self) -> str:
        return f"{self.questionnaire}.{self.score}"


def planted(protocol: Protocol) -> PlantedEffect | None:
    """On the first score that is taken before and after. Not distress, whose rise would end sittings."""
    before, after = protocol.phases.baseline, protocol.phases.post
    for name in before.questionnaires if before.enabled and after.enabled else ():
        if name != "distress" and name in after.questionnaires:
            for key in protocol.questionnaire(name).scores:
                return PlantedEffect(name, key.id, key.items, 1 if key.method == "mean" else len(key.items))
    return None


def answers(protocol: Protocol, questionnaire: Questionnaire, phase: str, person: int) -> dict[str, int]:
    """The same in every rehearsal. Levels leave room at the top, so that the effect is never cut off."""
    effect, random = planted(protocol), Random(f"{person} {phase} {questionnaire.id}")
    raised = effect.items if effect and (effect.questionnaire, "post") == (questionnaire.id, phase) else ()
    given = {}
    for item in questionnaire.items:
        values = questionnaire.scale_of(item).values
        score = next((key.id for key in questionnaire.scores if item.id in key.items), item.id)
        level = Random(f"{person} {questionnaire.id} {score}")
        if len(values) >= 4:
            step = level.randint(1, len(values) - 3) + random.choice(_NOISE)
        else:
            step = level.randint(0, len(values) - 2)
        step += item.id in raised
        if random.random() > _SKIP_CHANCE:
            given[item.id] = values[-1 - step] if item.reverse else values[step]
    return given
