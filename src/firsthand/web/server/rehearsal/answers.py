"""What a scripted participant fills in."""

from random import Random

from firsthand.web.core.protocol import CONSENT_KEYS, Protocol, Questionnaire, Text
from firsthand.web.server.rehearsal import scores
from firsthand.web.server.rehearsal.cases import Case
from firsthand.web.server.rehearsal.pages import Form

WRITTEN = Text(ko="모의 응답입니다.", en="A simulated answer.")
QUESTION = Text(
    ko="주말에 만들기 쉬운 요리를 추천해 줘.", en="Suggest something simple to cook this weekend."
)
AND_THEN = Text(ko="왜 그렇게 생각해?", en="Why do you think so?")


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
    answers = scores.answers(protocol, questionnaire, phase, person)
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
