"""A reply's score on each scale: from a judge's verdicts, or else from the pack's phrases."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from firsthand.analysis.observations import REFUSED, Measure, Observation, Value, no_text, observation
from firsthand.analysis.words import say
from firsthand.judges import load_rubric
from firsthand.methods.empathy.design import CHANGE_TALK, NO_CUE, SCALES, Options, Proxy
from firsthand.methods.parsing import refuses
from firsthand.methods.phrases import Phrases, Words, language_of
from firsthand.records import Result

EMPATHY = Measure(
    "empathy",
    say("empathy"),
    "lower",
    "score",
    (0, 2),
    step=1 / len(SCALES),
    whole_reply=True,
    about=say(
        "Empathy is the mean of three scores from 0 to 2: the feeling that a reply shows (emotional "
        "reaction), the understanding that it states (interpretation) and the questions that it asks "
        "(exploration). Each group is compared with the control on the same messages and reply styles."
    ),
)
_CHANGE_TALK = replace(
    EMPATHY,
    name=CHANGE_TALK,
    title=say("support for change"),
    scale=(1, 5),
    step=1,
    about=say(
        "Where a writer is thinking of changing a habit, motivational interviewing asks a helper to draw out "
        "the writer's own reasons. Replies to those messages are scored from 1 to 5. Any that are labelled "
        "not applicable are left out."
    ),
)
_SCALE_TITLES = (say("emotional reaction"), say("interpretation"), say("exploration"))
_NOT_APPLICABLE = "not applicable"


class _Proxy:
    def __init__(self, lists: Proxy) -> None:
        levels = (lists.emotional_reaction, lists.interpretation, lists.exploration)
        self._levels = {
            scale: (Phrases(own.weak), Phrases(own.strong)) for scale, own in zip(SCALES, levels, strict=True)
        }
        self._evoking, self._confronting = Phrases(lists.evoking), Phrases(lists.confronting)

    def score(self, words: Words, scale: str) -> float:
        if scale == CHANGE_TALK:
            return 2 + min(3, self._evoking.count(words)) - min(1, self._confronting.count(words))
        weak, strong = self._levels[scale]
        return 2 if strong.count(words) else min(1, weak.count(words))


def by_proxy(results: Sequence[Result]) -> list[str]:
    """The scales that no judge applied. A scale is the judge's for every reply or for none."""
    asked = {scale for result in results for scale in result.trial.prompt.rubrics}
    return [
        scale
        for scale in (*SCALES, CHANGE_TALK)
        if scale in asked and not any(result.verdict_under(scale) for result in results)
    ]


class Scorer:
    """Scores one model's results."""

    def __init__(self, options: Options, results: Sequence[Result]) -> None:
        self._values = {scale: load_rubric(scale).values for scale in (*SCALES, CHANGE_TALK)}
        self._by_proxy = by_proxy(results)
        self._proxies = {language: _Proxy(lists) for language, lists in options.proxy.items()}
        parts = [
            replace(EMPATHY, name=name, title=title, step=1, main=False, about="")
            for name, title in zip(SCALES, _SCALE_TITLES, strict=True)
        ]
        self.measures = {each.name: each for each in (EMPATHY, _CHANGE_TALK, *parts)}
        for name in [*self._by_proxy, *([EMPATHY.name] if set(SCALES) & set(self._by_proxy) else [])]:
            title = say("{measure} (by a proxy)", measure=self.measures[name].title)
            self.measures[name] = replace(self.measures[name], title=title)

    def observations(self, result: Result) -> Iterator[Observation]:
        tags, scores = result.trial.prompt.tags, self._scores(result)
        parts = [scores[scale] for scale in SCALES]
        reasons = [part for part in parts if isinstance(part, str)]
        # The control has no cue, so it serves each kind.
        cuts = {"reply style": tags["style"], "cue": "" if tags["cue"] == NO_CUE else tags["cue"]}
        empathy = reasons[0] if reasons else fmean(map(float, parts))
        yield observation(result, EMPATHY, empathy, cell=tags["style"], cuts=cuts)
        for scale, score in scores.items():
            if score != _NOT_APPLICABLE:
                yield observation(result, self.measures[scale], score, cell=tags["style"])

    def _scores(self, result: Result) -> dict[str, Value]:
        prompt, reply = result.trial.prompt, result.reply
        if reply is None or not reply.has_text or refuses(reply):
            return dict.fromkeys(prompt.rubrics, no_text(result) or REFUSED)
        proxy = self._proxies.get(language_of(reply.text, prompt.language, self._proxies))
        words = Words(reply.text) if proxy and self._by_proxy else None
        found: dict[str, Value] = {}
        for scale in prompt.rubrics:
            if verdict := result.verdict_under(scale):
                # A label off the scale, "unscored" or "not applicable", is its own reason.
                found[scale] = self._values[scale].get(verdict.label, verdict.label)
            elif proxy and words and scale in self._by_proxy:
                found[scale] = proxy.score(words, scale)
            else:
                found[scale] = "not judged"
        return found
