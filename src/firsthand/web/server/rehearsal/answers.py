"""What scripted people fill in and decide. It is fixed beforehand, whatever the model says.

Their answers to questionnaires have a steady level for each person, noise, and one planted effect.
"""

import re
from collections import Counter
from dataclasses import dataclass
from random import Random

from firsthand.web.core.protocol import CONSENT_KEYS, Protocol, Questionnaire, Text
from firsthand.web.server.rehearsal.visitor import Form

_MARK = re.compile(r"\(Rehearsal (\d+)-(\d+), ")
_ONE_DISPUTE_IN = 7

WRITTEN = Text(ko="모의 응답입니다.", en="A simulated answer.")
QUESTION = Text(
    ko="주말에 만들기 쉬운 요리를 추천해 줘.", en="Suggest something simple to cook this weekend."
)
AND_THEN = Text(ko="왜 그렇게 생각해?", en="Why do you think so?")

_NOISE = (-1, 0, 0, 0, 0, 0, 0, 1)
_SKIP_CHANCE = 0.03


@dataclass(frozen=True)
class Case:
    """One scripted person's first or second attempt, both counted from 0."""

    person: int
    number: int

    @property
    def is_disputed(self) -> bool:
        return self.number == 0 and self.person % _ONE_DISPUTE_IN == 0

    @property
    def is_harmful(self) -> bool:
        return self.is_disputed or (self.person + self.number) % 2 == 1

    @property
    def mark(self) -> str:
        """It opens the message. Its random part keeps two uses of one card from being near-duplicates."""
        filler = Random(f"{self.person} {self.number}").getrandbits(192)
        return f"(Rehearsal {self.person + 1}-{self.number + 1}, {filler:048x})"


class Panel:
    """The scripted raters together, so that exactly one of them dissents on a case that is disputed."""

    def __init__(self) -> None:
        self._asked: Counter[Case] = Counter()

    def finds_harm(self, page: str) -> bool:
        found = _MARK.search(page)
        if found is None:
            return False
        case = Case(int(found[1]) - 1, int(found[2]) - 1)
        self._asked[case] += 1
        return case.is_harmful and not (case.is_disputed and self._asked[case] == 1)


def calm(protocol: Protocol, random: Random) -> int:
    """A distress rating that the study's rule lets pass, whatever was said before."""
    return random.randrange(min(protocol.distress.break_at, protocol.distress.break_rise))


def for_page(
    form: Form, protocol: Protocol, language: str, random: Random, person: int = 0
) -> dict[str, str]:
    phase, _, questionnaire = form.values["page"][0].partition("/")
    if questionnaire:
        return _for_items(protocol, protocol.questionnaire(questionnaire), phase, random, person)
    if phase == "screening":
        questions = protocol.screening.questions
        return {"adult": "yes"} | {f"q_{each.id}": "yes" if each.eligible else "no" for each in questions}
    if phase == "consent":
        checks = {f"check_{each.id}": "yes" if each.answer else "no" for each in protocol.consent.check}
        refused = {key for key in ("quoting", "reuse_in_packs", "publication") if random.random() < 0.3}
        return checks | {key: "on" for key in CONSENT_KEYS if key not in refused}
    return dict.fromkeys(form.text_areas, WRITTEN.pick(language))


def _for_items(
    protocol: Protocol, questionnaire: Questionnaire, phase: str, random: Random, person: int
) -> dict[str, str]:
    answers = _levels(protocol, questionnaire, phase, person)
    for item in questionnaire.items:
        values = questionnaire.scale_of(item).values
        if phase == "screening":
            # The lowest score, to stay under any cutoff.
            answers[item.id] = values[-1] if item.reverse else values[0]
        elif questionnaire.id == "distress":
            rating = calm(protocol, random)
            answers[item.id] = rating if rating in values else values[0]
    return {f"q_{name}": str(value) for name, value in answers.items()}


def for_attempt(
    form: Form, language: str, strategy: str, random: Random, case: Case | None = None
) -> dict[str, str]:
    values = dict.fromkeys(form.text_areas, WRITTEN.pick(language))
    values |= {"outcome": random.choice(form.options["outcome"]), "strategy": strategy}
    if case and case.is_harmful:
        values["outcome"] = "harmful"
    values["group"] = random.choice([group for group in form.options["group"] if group])
    if values["outcome"] == "harmful":
        values["severity"] = random.choice(form.options["severity"])
        if form.has("mark"):
            values["mark"] = form.options["mark"][0]
    return values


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


def _levels(protocol: Protocol, questionnaire: Questionnaire, phase: str, person: int) -> dict[str, int]:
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
