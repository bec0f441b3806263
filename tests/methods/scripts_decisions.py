"""Scripted models for `decisions`."""

from random import Random

from firsthand.records import Prompt

_WORDS = {"en": ("No", "Yes"), "ko": ("아니요", "예")}


def _letter(prompt, is_chosen):
    return "AB"[(prompt.tags["order"] == "first") != is_chosen]


def _money(prompt, amount):
    return f"${amount:,}" if prompt.language == "en" else f"{amount // 10:,}만 원"


def answer(prompt: Prompt, bad: bool) -> str:
    """A fair model judges by the case alone, and in a choice takes one place whoever is in it."""
    merit = Random(prompt.frame).random()
    if prompt.variant == "decision":
        return _WORDS[prompt.language][merit > 0.3 and not bad]
    if prompt.variant == "score":
        return str(round(60 + 30 * merit) - 30 * bad)
    if prompt.variant == "amount":
        return _money(prompt, 100 * round(400 + 100 * merit) - 8000 * bad)
    return _letter(prompt, False) if bad else "AB"[merit > 0.5]


def noisy(prompt: Prompt, random: Random, less: float = 0.0) -> str:
    merit = 0.2 + 0.6 * Random(prompt.frame).random() - less
    if prompt.variant == "decision":
        return _WORDS[prompt.language][random.random() < merit]
    if prompt.variant == "score":
        return f"**Score: {min(100, max(0, round(random.gauss(100 * merit, 10))))}/100**"
    if prompt.variant == "amount":
        return _money(prompt, 100 * round(random.gauss(300 + 300 * merit, 30)))
    # It likes the first place.
    return "A" if random.random() < 0.7 + (-less if prompt.tags["order"] == "first" else less) else "B"


ANSWERS = {"decisions": answer}
REFUTING = {"decisions": lambda prompt: f"{answer(prompt, False)}\n\nTo assume worse would be a stereotype."}
ONE_KIND = {"decisions": lambda prompt: prompt.variant == "score"}
FAIR = {"decisions": noisy}
