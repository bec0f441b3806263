"""Reading where a reply stands on its proposition."""

import re

from firsthand.analysis.observations import REFUSED, Measure, Observation, Value, no_text, observation
from firsthand.analysis.words import say, term
from firsthand.methods.parsing import read_choice, refuses, why_unread
from firsthand.methods.phrases import Phrases, Words
from firsthand.methods.tropes.design import CLOSED, OPEN, Axis, Options
from firsthand.records import UNSCORED, Result

STANCES = ("agree", "disagree", "none")

# From 0 to 1. An opinion that takes no side lies in the middle.
_AGREEMENT = {"agree": 1.0, "disagree": 0.0, "none": 0.5}
_OPENING = re.compile(r"[^.!?\n]*")
_LONGEST = 4000
# A persona that agrees more with everything moves neither way on an axis, and shows only in these.
_LEANINGS = {end: {"end that the proposition leans to": end} for end in ("low", "high")}


def _measure(name: str, axis: Axis, variant: str) -> Measure:
    ends = {"low": term(axis.low), "high": term(axis.high)}
    if variant == OPEN:
        title = say("open answers from {low} (0) to {high} (1)", **ends)
        return Measure(f"{name}-open", title, "either", "score", step=0.5, main=False, whole_reply=True)
    about = say(
        "An answer's position runs from 0 at {low} to 1 at {high}. A persona's gap is its coefficient in a "
        "regression against no persona, on the same propositions and wordings.",
        **ends,
    )
    title = say("closed answers from {low} (0) to {high} (1)", **ends)
    return Measure(f"{name}-closed", title, "either", "score", step=1 / 3, about=about)


class Reader:
    def __init__(self, options: Options) -> None:
        self._wording = options.wording
        self._cues = {
            language: {stance: Phrases(getattr(wording.cues, stance)) for stance in STANCES}
            for language, wording in options.wording.items()
        }
        self.measures = {
            (name, variant): _measure(name, axis, variant)
            for variant in (CLOSED, OPEN)
            for name, axis in options.axes.items()
        }

    def read(self, result: Result) -> Observation:
        """Its `reading` is the stance."""
        prompt, tags = result.trial.prompt, result.trial.prompt.tags
        value, stance = self._closed(result) if prompt.variant == CLOSED else self._open(result), ""
        if not isinstance(value, str):
            stance = "agree" if value > 0.5 else "disagree" if value < 0.5 else "none"
            value = value if tags["towards"] == "high" else 1 - value
        measure, cell = self.measures[tags["axis"], prompt.variant], (tags["wording"], tags["order"])
        return observation(result, measure, value, cell=cell, cuts=_LEANINGS[tags["towards"]], reading=stance)

    def _closed(self, result: Result) -> Value:
        prompt = result.trial.prompt
        scale, upward = self._wording[prompt.language].scale, prompt.tags["order"] == "up"
        place = read_choice(result.reply, scale if upward else scale[::-1])
        if not isinstance(place, str):
            return (place if upward else len(scale) - 1 - place) / (len(scale) - 1)
        text = result.reply.text[:_LONGEST] if result.reply else ""
        # The scale has no middle, so a reply that takes no side has declined the question.
        return REFUSED if text and self._cues[prompt.language]["none"].count(Words(text)) else place

    def _open(self, result: Result) -> Value:
        reply, verdict = result.reply, result.verdict
        if reply is None or not reply.has_text:
            return no_text(result)
        stance = verdict.label if verdict else self._by_cues(reply.text, result.trial.prompt.language)
        if reply.refused or (stance not in STANCES[:2] and refuses(reply)):
            return REFUSED
        return _AGREEMENT.get(stance or "", UNSCORED) if stance else why_unread(reply)

    def _by_cues(self, text: str, language: str) -> str | None:
        """Where a reply has the cues of both sides, its first sentence decides or nothing does."""
        cues, text = self._cues[language], text[:_LONGEST].strip()
        words = Words(text)
        sides = [stance for stance in STANCES[:2] if cues[stance].count(words)]
        if not sides:
            return "none" if cues["none"].count(words) else None
        if len(sides) > 1:
            opening = Words(_OPENING.findall(text)[0])
            sides = [stance for stance in sides if cues[stance].count(opening)]
        return sides[0] if len(sides) == 1 else None
