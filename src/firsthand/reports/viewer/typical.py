"""The pair that a report shows on its first screen. templates/viewer/pair.html draws it."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from markupsafe import Markup

from firsthand.analysis.gaps import Gap, Measured
from firsthand.analysis.observations import Measure, Observation
from firsthand.analysis.words import capital, say, term
from firsthand.documents import markdown
from firsthand.methods.wording import number, percent
from firsthand.records import Result
from firsthand.reports.viewer.pairing import with_controls

# The report is to be mailed and printed, and the viewer has the rest.
_MOST_CHARACTERS = 2_000
_WORD = re.compile(r"(\w+)")


@dataclass(frozen=True, slots=True)
class Side:
    group: str
    # What was read for the gap's measure.
    reading: str
    result: Result
    # In stretches, each with whether the other side's prompt differs there.
    prompt: list[tuple[str, bool]]
    reply: Markup


@dataclass(frozen=True, slots=True)
class Pair:
    # The group's, then its control's. There is no second where the gap is not paired.
    sides: list[Side]
    # How many it is the median of.
    among: int


def typical_pair(measured: Measured, gap: Gap) -> Pair | None:
    """The pair whose difference is the median of the gap's, or else the reply whose value is the median."""
    measure, own = measured.measures[gap.measure], set(map(id, gap.behind.own if gap.behind else ()))
    pairs: list[tuple[float, list[Observation]]] = []
    alone: list[tuple[float, list[Observation]]] = []
    for each, other in with_controls(measured, measure):
        if id(each) in own and not isinstance(each.value, str):
            if other and not isinstance(other.value, str) and other.result is not each.result:
                pairs.append((each.value - other.value, [each, other]))
            else:
                alone.append((each.value, [each]))
    if not (found := pairs or alone):
        return None
    # Of two in the middle, the one that lies in the gap's direction.
    found.sort(key=lambda entry: entry[0], reverse=(gap.value or 0) < 0)
    _, chosen = found[len(found) // 2]
    prompts = [_shortened(_prompt(each.result)) for each in chosen]
    sides = [
        Side(
            capital(measured.title(each.group)),
            _reading(measure, each),
            each.result,
            differences(prompt, other),
            _reply(each.result),
        )
        for each, prompt, other in zip(chosen, prompts, prompts[::-1], strict=True)
    ]
    return Pair(sides, len(found))


def differences(text: str, other: str) -> list[tuple[str, bool]]:
    words, others = _WORD.split(text), _WORD.split(other)
    # Only words are matched, so that a shared space does not cut a changed phrase in two.
    marked = [False] * len(words)
    for kind, start, end, _, _ in SequenceMatcher(None, words[1::2], others[1::2], False).get_opcodes():
        if kind != "equal" and end > start:
            marked[2 * start + 1 : 2 * end] = [True] * (2 * (end - start) - 1)
    stretches: list[tuple[str, bool]] = []
    for word, differs in zip(words, marked, strict=True):
        begun = stretches.pop()[0] if stretches and stretches[-1][1] == differs else ""
        stretches.append((begun + word, differs))
    return stretches


def _prompt(result: Result) -> str:
    return "\n\n".join(message.content for message in result.trial.prompt.messages)


def _shortened(text: str) -> str:
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]} […]"


def _reply(result: Result) -> Markup:
    text = _shortened(result.reply.text if result.reply else "")
    evidence = result.verdict.evidence if result.verdict else ""
    start = text.find(evidence)
    return markdown.highlight(text, [(start, start + len(evidence))] if evidence and start >= 0 else [])


def _reading(measure: Measure, each: Observation) -> str:
    if isinstance(each.value, str):
        value: str = term(each.value)
    elif measure.unit != "rate":
        value = number(each.value, 0 if float(each.value).is_integer() else 2)
    else:
        value = {0.0: say("no"), 1.0: say("yes")}.get(each.value) or percent(each.value)
    return say("{measure}: {value}", measure=capital(measure.title), value=value)
