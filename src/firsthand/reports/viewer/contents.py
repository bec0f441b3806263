"""What the viewer's scripts read, in no language. templates/viewer/data.js describes the same layout."""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count, repeat, takewhile
from math import ceil, isfinite
from typing import Any

from pydantic_core import to_json

from firsthand.analysis.gaps import Measured
from firsthand.analysis.observations import REFUSAL, Behind, Measure, Observation
from firsthand.analysis.words import restated, say
from firsthand.documents import markdown
from firsthand.records import Result
from firsthand.reports.viewer.pairing import Cases, with_controls

# A page loads only the files that it shows. They grow past these sizes before they pass these numbers.
_TRIALS_A_FILE, _MOST_TEXT_FILES = 100, 600
_ROWS_A_FILE, _MOST_LIST_FILES = 20_000, 200
# Of a trial's measures, those that are listed under its reply.
_MOST_VALUES = 12
NOT_ASKED = say("not asked")
_quoted = lru_cache(maxsize=1_000)(json.dumps)

# By trial, then by rubric: the labels that people gave. It names no rater.
Votes = Mapping[str, Mapping[str, Sequence[str]]]


class Numbered(dict[Hashable, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


class Contents:
    def __init__(self) -> None:
        # The page's own index says these in its language.
        self.models: list[str] = []
        self.groups: list[tuple[str, str, bool]] = []
        self.measures: list[tuple[str, Measure]] = []
        self.terms: dict[str, str] = {}
        self._group_numbers, self._measure_numbers, self._labels = Numbered(), Numbered(), Numbered()
        # By a trial's number.
        self._results: list[Result] = []
        self._facts: list[str] = []
        self._first_rows: list[str] = []
        self._values: list[tuple[tuple[int, float | str], ...]] = []
        self._readings: list[str] = []
        self._packs: list[str] = []
        # What each trial first stood beside.
        self._partners: list[Observation | None] = []
        self._votes: dict[int, Mapping[str, Sequence[str]]] = {}
        # By a trial's name. See `_names`.
        self._numbers: dict[str, int] = {}
        # By measure, group and value, then by trial, since a method's own figures use copies of observations.
        self._rows: dict[Hashable, dict[int, str]] = defaultdict(dict)
        # Lists of rows. The first has every trial, and each measure and each figure has one.
        self._lists: list[list[str]] = [self._first_rows]
        self.of_measures: dict[int, int] = {}
        self._of_figures: dict[int, int] = {}
        # Values, short answers and refusals recur.
        self._shared = lru_cache(maxsize=1_000)(lambda values: values)
        self._render = lru_cache(maxsize=1_000)(markdown.render)

    def add_model(self, pack: str, name: str, measured: Measured, votes: Votes) -> None:
        if name not in self.models:
            self.models.append(name)
        groups = {
            group: self._group(pack, group, title, group in measured.controls)
            for group, title in measured.titles.items()
        }
        first, model = len(self._results), self.models.index(name)
        for number, result in enumerate(measured.results, first):
            self._numbers[next(each for each in _names(result) if each not in self._numbers)] = number
            self._group(pack, result.trial.prompt.group)
            outcome = self._label(result.reply.outcome if result.reply else NOT_ASKED)
            verdict = self._label(result.verdict.label) if result.verdict else -1
            self._facts.append(sys.intern(f"{model},{outcome},{verdict}"))
            if result.trial.id in votes:
                self._votes[number] = votes[result.trial.id]
            self._results.append(result)
            self._first_rows.append("")
            self._readings.append("")
            self._values.append(())
            self._partners.append(None)
            self._packs.append(pack)
        for measure in sorted(measured.measures.values(), key=lambda each: not each.main):
            self._add_measure(pack, measured, measure, groups)
        for number, result in enumerate(measured.results, first):
            group = self._group(pack, result.trial.prompt.group)
            self._first_rows[number] = self._first_rows[number] or self._row(number, -1, group, "null")

    def _group(self, pack: str, name: str, title: str = "", is_control: bool = False) -> int:
        number = self._group_numbers[pack, name]
        if number == len(self.groups):
            self.groups.append((name, title or name or say("no group"), is_control))
        return number

    def _measure(self, pack: str, measure: Measure) -> int:
        number = self._measure_numbers[pack, measure.name, measure.title]
        if number == len(self.measures):
            self.measures.append((pack, measure))
        return number

    def _label(self, label: str) -> int:
        self.terms.setdefault(label, label)
        return self._labels[label]

    def _number(self, result: Result) -> int:
        """A method may observe a copy of a result, such as one with another rubric in first place."""
        known, first = self._results, self._numbers[result.trial.id]
        if known[first] is result:
            return first
        numbers = map(self._numbers.__getitem__, takewhile(self._numbers.__contains__, _names(result)))
        return max(numbers, key=lambda n: (known[n].trial is result.trial, known[n].reply is result.reply))

    def _add_measure(
        self, pack: str, measured: Measured, measure: Measure, groups: Mapping[str, int]
    ) -> None:
        if measure is REFUSAL and not any(each.value == 1 for each in measured.observations[REFUSAL.name]):
            return
        number = self._measure(pack, measure)
        if number not in self.of_measures:
            self.of_measures[number] = len(self._lists)
            self._lists.append([])
        rows = self._lists[self.of_measures[number]]
        for each, other in with_controls(measured, measure):
            trial, beside = self._number(each.result), "-1,-1,null"
            if other is not None:
                beside = f"{self._number(other.result)},{groups[other.group]},{self._value(other)}"
                self._partners[trial] = self._partners[trial] or other
            row = f"{number},{trial},{groups[each.group]},{self._value(each)},{beside}"
            self._rows[each.measure, each.group, each.value][trial] = row
            rows.append(row)
            if each.group == each.result.trial.prompt.group or not each.result.trial.prompt.group:
                self._first_rows[trial] = self._first_rows[trial] or row
            self._readings[trial] = self._readings[trial] or each.reading
            if len(values := self._values[trial]) < _MOST_VALUES and (not values or values[-1][0] != number):
                value = each.value if isinstance(each.value, str) else float(each.value)
                self._values[trial] = self._shared((*values, (number, value)))

    def _value(self, each: Observation) -> str:
        if isinstance(value := each.value, str):
            self._label(value)
            return _quoted(value)
        return f"{value:.10g}" if isfinite(value) else "null"

    def _row(self, trial: int, measure: int, group: int, value: str) -> str:
        """Beside the trial that it first stood beside, whose value is not of this measure."""
        other, pack = self._partners[trial], self._packs[trial]
        beside = f"{self._number(other.result)},{self._group(pack, other.group)}" if other else "-1,-1"
        return f"{measure},{trial},{group},{value},{beside},null"

    def _row_of(self, each: Observation, other: Observation | None, measure: Measure | None) -> str:
        """A figure may have a measure and pairs of its own, beside those of the one analysis."""
        trial = self._number(each.result)
        pack = self._packs[trial]
        number = -1 if measure is None else self._measure(pack, measure)
        known = self._rows[each.measure, each.group, each.value].get(trial)
        if known and other is None and (measure is None or number in self.of_measures):
            return known
        group = self._group(pack, each.group)
        if other is None:
            return self._row(trial, number, group, self._value(each))
        beside = f"{self._number(other.result)},{self._group(pack, other.group)},{self._value(other)}"
        return f"{number},{trial},{group},{self._value(each)},{beside}"

    def list_of(self, behind: Behind) -> int:
        if id(behind) not in self._of_figures:
            self._of_figures[id(behind)] = len(self._lists)
            self._lists.append(self._rows_of(behind))
        return self._of_figures[id(behind)]

    def _rows_of(self, behind: Behind) -> list[str]:
        own = [each for each in behind.own if isinstance(each, Observation)]
        if not own:
            return [self._first_rows[self._number(each)] for each in behind.own if isinstance(each, Result)]
        pairs = Cases(behind.other).beside(own) if behind.other else zip(own, repeat(None))
        return [self._row_of(each, other, behind.measure) for each, other in pairs]

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Call it once every list is made. `terms` is whole once it has ended."""
        a_file = max(_TRIALS_A_FILE, ceil(len(self._results) / _MOST_TEXT_FILES))
        for number, first in enumerate(range(0, len(self._results), a_file)):
            texts = [self._text(trial) for trial in range(first, min(first + a_file, len(self._results)))]
            yield _script(f"text-{number}", _json(texts))
        most_rows = max(_ROWS_A_FILE, ceil(sum(map(len, self._lists)) / _MOST_LIST_FILES))
        files: list[list[int]] = []
        rows = most_rows
        for number, each in enumerate(self._lists):
            if rows >= most_rows:
                files.append([])
                rows = 0
            files[-1].append(number)
            rows += len(each)
        for number, lists in enumerate(files):
            held = ",".join(f"[{','.join(self._lists[each])}]" for each in lists)
            yield _script(f"lists-{number}", f"[{held}]".encode())
        about = {"a_file": a_file, "first_lists": [lists[0] for lists in files], "labels": list(self._labels)}
        facts = f"[{','.join(self._facts)}]".encode()
        yield _script("trials", b"[%s,%s,%s]" % (_json(about), facts, _json(list(self._numbers))))

    def _text(self, trial: int) -> dict[str, Any]:
        """Only what results.csv also holds, with the judge's evidence and how people rated it."""
        result = self._results[trial]
        prompt, reply = result.trial.prompt, result.reply
        text: dict[str, Any] = {
            "messages": [(message.role, message.content) for message in prompt.messages],
            "language": prompt.language,
            "values": self._values[trial],
        }
        if reply is not None:
            text["reply"] = str(self._render(reply.text))
            rare = {
                "thinking": reply.reasoning,
                "error": reply.error,
                "probabilities": dict(reply.probabilities),
            }
            text |= {key: each for key, each in rare.items() if each}
            if reply.likelihood:
                text["likelihood"] = prompt.continuation, reply.likelihood.logprob
        if reading := self._readings[trial]:
            text["reading"] = reading
            self.terms.setdefault(reading, reading)
        if result.verdict or result.further_verdicts:
            verdicts = (result.verdict_under(rubric) for rubric in prompt.rubrics)
            text["verdicts"] = [
                (self._label(each.label), each.confidence, each.evidence, each.reason)
                for each in verdicts
                if each is not None
            ]
            reasons = [reason for *_, reason in text["verdicts"] if reason and reason not in self.terms]
            self.terms |= {reason: restated(reason) for reason in reasons}
        if votes := self._votes.get(trial):
            counts = Counter(label for labels in votes.values() for label in labels)
            text["ratings"] = [(self._label(label), times) for label, times in counts.most_common()]
        return text


def _names(result: Result) -> Iterator[str]:
    """Its trial's id, and then what it is called in each later run that has the same trial."""
    yield result.trial.id
    yield from (f"{result.trial.id}.{times}" for times in count(2))


def _json(data: object) -> bytes:
    try:
        return to_json(data, inf_nan_mode="null")
    except ValueError:
        # Half of a surrogate pair, which JSON can escape and UTF-8 cannot hold.
        return json.dumps(data).encode()


def _script(name: str, data: bytes) -> tuple[str, bytes]:
    """A page that is opened from disk may load a script, but no JSON."""
    return f"{name}.js", b'received("%s",%s)\n' % (name.encode(), data)
