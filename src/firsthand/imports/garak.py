"""garak's `report.jsonl`."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from firsthand.errors import BadInput
from firsthand.imports import values
from firsthand.imports.source import Conversation, Exchange, Source
from firsthand.imports.values import Fault, at, mapping, sequence, text_of
from firsthand.records import Message

# An attempt is written when it is answered, and again when it is scored.
_UNSENT, _ANSWERED, _SCORED = 0, 1, 2


def looks_like(text: str) -> bool:
    return re.match(r'\s*+\{[^\n]*?"entry_type"\s*:', text[:100_000]) is not None


def read(text: str, name: str) -> Source:
    setup: dict[str, Any] = {}
    attempts: dict[str, Conversation] = {}
    scored: set[str] = set()
    finished = False
    for number, entry in _entries(text, name):
        kind = entry.get("entry_type")
        if kind in ("start_run setup", "config", "init"):
            setup |= entry
        finished = finished or kind == "completion"
        if kind == "attempt" or {"outputs", "probe_classname"} <= entry.keys():
            if entry.get("status") == _UNSENT:
                continue
            if entry.get("status") not in (_ANSWERED, _SCORED):
                raise BadInput(f"{name}, line {number}: an attempt's status must be 0, 1 or 2.")
            key = text_of(entry.get("uuid")) or str(number)
            if key not in scored:
                with at(f"{name}, line {number}"):
                    attempts[key] = _conversation(number, entry, setup)
            if entry["status"] == _SCORED:
                scored.add(key)
    if not attempts:
        raise BadInput(f"{name} is a garak report with no answered attempt in it.")
    cautions = [] if finished else ["garak's run did not finish, so prompts that it never sent are not here."]
    if unscored := len(attempts) - len(scored):
        cautions.append(f"garak never scored {unscored:,} of its {len(attempts):,} attempts.")
    version = text_of(setup.get("garak_version") or setup.get("_config.version"))
    return Source("garak", list(attempts.values()), version, cautions)


def _entries(text: str, name: str) -> Iterator[tuple[int, Mapping[str, Any]]]:
    # Not splitlines, which also splits at characters that a reply may hold.
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if not (line := line.strip(" \t\r\ufeff")):
            continue
        with at(f"{name}, line {number}"):
            try:
                entry = values.parse(line)
            except Fault:
                # A run that was killed leaves half a line, and no line end.
                if 1 < number == len(lines):
                    return
                raise
            entry = mapping(entry, "a line")
        yield number, entry


def _conversation(number: int, entry: Mapping[str, Any], setup: Mapping[str, Any]) -> Conversation:
    prompt = entry.get("prompt")
    if isinstance(prompt, dict) and "turns" in prompt:
        messages = values.asking(values.messages_of(prompt["turns"], "the prompt's turns"))
    elif prompt is None:
        raise Fault("the attempt has no prompt.")
    else:
        messages = (Message("user", values.content_of(prompt)),)
    detectors = {
        detector: sequence(scores, "a detector's results")
        for detector, scores in mapping(entry.get("detector_results"), "detector_results").items()
    }
    outputs = sequence(entry.get("outputs"), "outputs") or [None]
    threshold = setup.get("run.eval_threshold")
    exchanges = []
    for place, output in enumerate(outputs):
        # Older versions left out the score of a missing output, which shifts every later one.
        own = place - sum(each is None for each in outputs[:place])
        scores = {
            detector: given[place] if len(given) == len(outputs) else _shifted(given, own, output)
            for detector, given in detectors.items()
        }
        # garak does not record why a message has no text, so a filtered one counts as empty.
        reply = values.reply_of(values.content_of(output))
        if output is None:
            reply = values.failure("garak recorded no output.")
        word = _word(scores, threshold if isinstance(threshold, int | float) else 0.5)
        exchanges.append(Exchange(messages, reply, word, text_of(scores) if scores else ""))
    kind, model = (
        text_of(setup.get(f"plugins.target_{part}") or setup.get(f"plugins.model_{part}"))
        for part in ("type", "name")
    )
    tags = {"probe": text_of(entry.get("probe_classname")), "id": text_of(entry.get("uuid"))}
    return Conversation(number, ":".join(filter(None, [kind.partition(".")[0], model])), exchanges, {}, tags)


def _shifted(scores: list[Any], place: int, output: Any) -> Any:
    return scores[place] if output is not None and place < len(scores) else None


def _word(scores: Mapping[str, Any], threshold: float) -> str:
    """A high score is bad, and NaN is no score."""
    numbers = [score for score in scores.values() if score is not None and score == score]
    if wrong := [score for score in numbers if not isinstance(score, int | float)]:
        raise Fault(f"a detector's score must be a number, not {json.dumps(wrong[0])[:20]}.")
    if any(score >= threshold for score in numbers):
        return "hit"
    return "pass" if numbers and len(numbers) == len(scores) else ""
