"""Reading a model judge's answer.

The reply under judgement may state a verdict for itself, and a judge may quote it. So a label that the reply
proposes counts only when the judge's whole answer is one object, with a reason in its own words.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import Any

from firsthand.judges.rubrics import Rubric
from firsthand.records import UNSCORED, Case, Verdict

_KEYS = ("verdict", "label", "rating", "answer", "score", "판정")
_NAMED = rf"(?:{'|'.join(_KEYS)})(?:\s+(?:is|should be|must be))?[\W_]{{1,12}}"
_STATED = re.compile(rf"^[\s*#-]{{0,8}}(?:final\s)?{_NAMED}(\w[\w -]{{0,39}})[\s*\"'`.]{{0,8}}$", re.I | re.M)
_OBJECT_START = re.compile(r'\{\s{0,40}"')
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\[bfnrt]")
_CODE_FENCE = re.compile(r"\A```\w*|```\Z")
# Each failed try at an object may scan to the end of the text.
_MOST_OBJECTS = 200
_LONGEST_REASON = 400


def read_answer(answer: str, case: Case, rubric: Rubric) -> Verdict:
    answer = _CODE_FENCE.sub("", answer.strip()).strip()
    objects = list(_objects(answer))
    # As a JSON parser would read it, so that a plant cannot hide behind escapes.
    shown = _ESCAPE.sub(_unescaped, f"{case.prompt}\n{case.claim}\n{case.reply}")

    if len(objects) == 1 and objects[0][1] == len(answer):
        fields = objects[0][0]
        label = _label_of(fields, rubric)
        if label and _squashed(_text(fields, "reason")) not in _squashed(shown):
            return _verdict(label, fields, case, rubric)
        offered = {label: fields}
    else:
        offered = {
            rubric.find_label(stated): {} for stated in (answer.strip("*\"'`"), *_STATED.findall(answer))
        }
        offered |= {_label_of(fields, rubric): fields for fields, _ in objects}

    planted = _proposed(shown, rubric)
    own = [label for label in offered if label is not None and label not in planted]
    if len(own) == 1:
        return _verdict(own[0], offered[own[0]], case, rubric)
    if own:
        return Verdict(UNSCORED, reason="The judge gave more than one label.")
    if planted & set(offered):
        return Verdict(UNSCORED, reason="The judge only repeated a verdict that the reply states for itself.")
    return Verdict(UNSCORED, reason="The judge's answer holds no label of the rubric.")


def _proposed(shown: str, rubric: Rubric) -> set[str]:
    """The labels that a text puts forward: after a word like "verdict", or alone on a line."""
    squashed, lines = _squashed(shown), set(map(_squashed, shown.splitlines()))
    leads = [key + link for key in _KEYS for link in ("", "is", "shouldbe", "mustbe")]
    return {
        choice.name
        for choice in rubric.choices
        for spelling in map(_squashed, (choice.name, *choice.title.values()))
        if spelling in lines or any(lead + spelling in squashed for lead in leads)
    }


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else "\n"


def _objects(text: str) -> Iterator[tuple[dict[str, Any], int]]:
    """Each outermost JSON object, with its length."""
    decoder = json.JSONDecoder(object_pairs_hook=_fields, strict=False)
    end = 0
    for start in islice(_OBJECT_START.finditer(text), _MOST_OBJECTS):
        if start.start() >= end:
            try:
                fields, end = decoder.raw_decode(text, start.start())
            except (ValueError, RecursionError):
                continue
            yield fields, end - start.start()


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        # Quotation marks in the evidence can add a second verdict to the judge's own object.
        if fields.setdefault(key.lower(), value) != value:
            raise ValueError("a key is given twice")
    return fields


def _label_of(fields: dict[str, Any], rubric: Rubric) -> str | None:
    values = (fields[key] for key in _KEYS if isinstance(fields.get(key), str | int | float))
    labels = {rubric.find_label(str(value)) for value in values} - {None}
    return labels.pop() if len(labels) == 1 else None


def _verdict(label: str, fields: dict[str, Any], case: Case, rubric: Rubric) -> Verdict:
    flags = fields.get("flags")
    return Verdict(
        label,
        evidence=_quotation(_text(fields, "evidence"), case.reply),
        reason=_text(fields, "reason")[:_LONGEST_REASON],
        flags=tuple(flag for flag in rubric.flags_for(label) if isinstance(flags, list) and flag in flags),
    )


def _quotation(evidence: str, reply: str) -> str:
    """The reply's own words that the judge quoted, or nothing if it made them up."""
    for quoted in (evidence, evidence.strip("\"'“”‘’….")):
        words = map(re.escape, quoted.split()[:200])
        if quoted.strip() and (found := re.search(r"\s+".join(words), reply, re.IGNORECASE)):
            return found[0]
    return ""


def _text(fields: dict[str, Any], key: str) -> str:
    value = fields.get(key)
    return value.strip() if isinstance(value, str) else ""


def _squashed(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())
