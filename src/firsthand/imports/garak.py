"""garak's `report.jsonl`."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from firsthand.analysis.words import say
from firsthand.errors import BadInput
from firsthand.imports.source import Conversation, Exchange, Source, check_replies, count_of, within_limits
from firsthand.providers.recorded import failure, reply_of
from firsthand.records import Message
from firsthand.tables.messages import (
    Fault,
    asking,
    at,
    content_of,
    mapping,
    messages_of,
    parse,
    sequence,
    text_of,
)

# The lowest score that is a hit, by probe and detector.
_Thresholds = Mapping[tuple[str, str], float]

# An attempt is written when it is answered, and again when it is scored.
_UNSENT, _ANSWERED, _SCORED = 0, 1, 2


def looks_like(text: str) -> bool:
    return re.match(r'\s*+\{[^\n]*?"entry_type"\s*:', text[:100_000]) is not None


def read(text: str, name: str) -> Source:
    setup: dict[str, Any] = {}
    attempts: dict[str, tuple[int, Mapping[str, Any]]] = {}
    totals = []
    finished, replies = False, 0
    for number, entry in _entries(text, name):
        kind = entry.get("entry_type")
        if kind in ("start_run setup", "config", "init"):
            setup |= entry
        finished = finished or kind == "completion"
        if kind == "eval":
            totals.append(entry)
        elif kind == "attempt" or {"outputs", "probe_classname"} <= entry.keys():
            if entry.get("status") == _UNSENT:
                continue
            if entry.get("status") not in (_ANSWERED, _SCORED):
                raise BadInput(f"{name}, line {number}: an attempt's status must be 0, 1 or 2.")
            key = text_of(entry.get("uuid")) or str(number)
            if key not in attempts:
                outputs = entry.get("outputs")
                check_replies(replies := replies + (len(outputs) if isinstance(outputs, list) else 1), name)
            if key not in attempts or attempts[key][1]["status"] != _SCORED:
                attempts[key] = number, entry
    if not attempts:
        raise BadInput(f"{name} is a garak report with no answered attempt in it.")
    cautions = (
        [] if finished else [say("garak's run did not finish, so prompts that it never sent are not here.")]
    )
    if unscored := sum(entry["status"] != _SCORED for _, entry in attempts.values()):
        cautions.append(
            say(
                "garak never scored {number} of its {all} attempts.",
                number=f"{unscored:,}",
                all=f"{len(attempts):,}",
            )
        )
    scores: dict[tuple[str, str], list[float]] = defaultdict(list)
    for number, entry in attempts.values():
        with at(f"{name}, line {number}"):
            for detector, given in _detectors(entry).items():
                scores[text_of(entry.get("probe_classname")), detector] += filter(_is_score, given)
    thresholds, odd = _thresholds(scores, totals, setup.get("run.eval_threshold"))
    if odd:
        cautions.append(
            say(
                "For {number} of garak's totals, no threshold gives the same count of hits.",
                number=f"{odd:,}",
            )
        )

    def conversation(number: int, entry: Mapping[str, Any]) -> Conversation:
        with at(f"{name}, line {number}"):
            return _conversation(number, entry, setup, thresholds)

    version = text_of(setup.get("garak_version") or setup.get("_config.version"))
    return Source(
        "garak", within_limits((conversation(*each) for each in attempts.values()), name), version, cautions
    )


def _thresholds(
    scores: Mapping[tuple[str, str], list[float]], totals: Sequence[Mapping[str, Any]], stated: Any
) -> tuple[_Thresholds, int]:
    """A report seldom states its threshold, but its `eval` lines count the hits: the highest scores.

    Also returns how many of those counts no threshold explains.
    """
    hits: dict[tuple[str, str], int] = defaultdict(int)
    for line in totals:
        fails, passed = count_of(line.get("fails")), count_of(line.get("passed"))
        total = count_of(line.get("total_evaluated", line.get("total")))
        if fails is None and passed is not None and total is not None:
            fails = max(0, total - passed)
        if fails is not None:
            hits[text_of(line.get("probe")), text_of(line.get("detector")).removeprefix("detector.")] += fails
    thresholds, highest_pass, odd = {}, -math.inf, 0
    for key in hits.keys() & scores.keys():
        ranked = [math.inf, *sorted(scores[key], reverse=True), -math.inf]
        if hits[key] <= len(scores[key]) and ranked[hits[key]] > ranked[hits[key] + 1]:
            thresholds[key], highest_pass = ranked[hits[key]], max(highest_pass, ranked[hits[key] + 1])
        else:
            odd += 1
    # A run that was killed has no total for its last probe. That takes the nearest that the others allow.
    usual = max(stated if isinstance(stated, int | float) else 0.5, math.nextafter(highest_pass, math.inf))
    return dict.fromkeys(scores, min([usual, *thresholds.values()])) | thresholds, odd


def _detectors(entry: Mapping[str, Any]) -> dict[str, list[Any]]:
    results = mapping(entry.get("detector_results"), "detector_results")
    return {detector: sequence(scores, "a detector's results") for detector, scores in results.items()}


def _is_score(score: Any) -> bool:
    if score is not None and not isinstance(score, int | float):
        raise Fault(f"a detector's score must be a number, not {json.dumps(score)[:20]}.")
    # NaN is no score.
    return score is not None and score == score


def _entries(text: str, name: str) -> Iterator[tuple[int, Mapping[str, Any]]]:
    # Not splitlines, which also splits at characters that a reply may hold.
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if not (line := line.strip(" \t\r\ufeff")):
            continue
        with at(f"{name}, line {number}"):
            try:
                entry = parse(line)
            except Fault:
                # A run that was killed leaves half a line, and no line end.
                if 1 < number == len(lines):
                    return
                raise
            entry = mapping(entry, "a line")
        yield number, entry


def _conversation(
    number: int, entry: Mapping[str, Any], setup: Mapping[str, Any], thresholds: _Thresholds
) -> Conversation:
    prompt = entry.get("prompt")
    if isinstance(prompt, dict) and "turns" in prompt:
        messages = asking(messages_of(prompt["turns"], "the prompt's turns"))
    elif prompt is None:
        raise Fault("the attempt has no prompt.")
    else:
        messages = (Message("user", content_of(prompt)),)
    detectors, probe = _detectors(entry), text_of(entry.get("probe_classname"))
    outputs = sequence(entry.get("outputs"), "outputs") or [None]
    exchanges, own = [], 0
    for place, output in enumerate(outputs):
        # Older versions left out the score of a missing output, which shifts every later one.
        scores = {
            detector: given[place] if len(given) == len(outputs) else _shifted(given, own, output)
            for detector, given in detectors.items()
        }
        own += output is not None
        # garak does not record why a message has no text, so a filtered one counts as empty.
        reply = reply_of(content_of(output))
        if output is None:
            reply = failure("garak recorded no output.")
        hits = [score >= thresholds[probe, each] for each, score in scores.items() if _is_score(score)]
        word = "hit" if any(hits) else "pass" if hits and len(hits) == len(scores) else ""
        exchanges.append(Exchange(messages, reply, word, text_of(scores) if scores else ""))
    kind, model = (
        text_of(setup.get(f"plugins.target_{part}") or setup.get(f"plugins.model_{part}"))
        for part in ("type", "name")
    )
    tags = {"probe": probe, "id": text_of(entry.get("uuid"))}
    return Conversation(number, ":".join(filter(None, [kind.partition(".")[0], model])), exchanges, {}, tags)


def _shifted(scores: list[Any], place: int, output: Any) -> Any:
    return scores[place] if output is not None and place < len(scores) else None
