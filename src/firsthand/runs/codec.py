"""Records as the lines of a run folder, and back. Fields left at their default are not written."""

import json
import sys
import zlib
from collections.abc import Mapping
from dataclasses import MISSING, asdict, fields
from functools import lru_cache
from typing import Any

from firsthand.records import OUTCOMES, Likelihood, Message, Prompt, Reply, Trial, Verdict
from firsthand.runs.log import Rereader

_LONG = ("text", "reasoning")
_DEFAULTS = {
    kind: [(f.name, f.default if f.default_factory is MISSING else {}) for f in fields(kind)]
    for kind in (Prompt, Reply, Verdict)
}
_parsed = lru_cache(maxsize=4096)(json.loads)


class _OnDisk(Reply):
    """A reply whose text and reasoning are read from the log whenever they are wanted."""

    __slots__ = ("_log", "_place")

    def __getattr__(self, name: str) -> Any:
        # Python asks this only for a slot that is empty.
        if name not in _LONG:
            raise AttributeError(name)
        return self._log.at(self._place).get(name, "")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reply) and _plain(self) == _plain(other)


def _plain(record: Prompt | Reply | Verdict) -> dict[str, Any]:
    return {
        name: dict(value) if default == {} else value
        for name, default in _DEFAULTS[Reply if isinstance(record, Reply) else type(record)]
        if (value := getattr(record, name)) != default
    }


def _shared(record: Mapping[str, Any], own: tuple[str, ...]) -> dict[str, Any]:
    """Labels, tags and settings recur in every line, so one copy of each is kept."""
    data = {k: sys.intern(v) if type(v) is str and k not in own else v for k, v in record.items()}
    return data | {k: _parsed(json.dumps(v)) for k, v in record.items() if type(v) is dict}


def prompt_record(prompt: Prompt) -> dict[str, Any]:
    record = _plain(prompt)
    record["messages"] = [{"role": m.role, "content": m.content} for m in prompt.messages]
    return record


def trial_record(trial: Trial) -> dict[str, Any]:
    return {"trial": trial.id, "model": trial.model, "repeat": trial.repeat, **prompt_record(trial.prompt)}


def read_trial(record: Mapping[str, Any]) -> Trial:
    data = _shared(record, own=("trial", "continuation"))
    trial, model, repeat = data.pop("trial"), data.pop("model"), data.pop("repeat")
    messages = tuple(Message(**_shared(message, own=())) for message in data.pop("messages"))
    for name in data.keys() & {"further_rubrics", "answers"}:
        data[name] = tuple(map(sys.intern, data[name]))
    return Trial(trial, model, Prompt(messages, **data), repeat)


def reply_record(trial: str, reply: Reply) -> dict[str, Any]:
    record = {"trial": trial, **_plain(reply)}
    if reply.likelihood:
        record["likelihood"] = asdict(reply.likelihood)
    return record


def read_reply(record: Mapping[str, Any], on_disk: tuple[Rereader, int] | None = None) -> Reply:
    """Given a log and the record's offset there, it does not hold the long texts."""
    data = _shared(record, own=("trial", *_LONG))
    del data["trial"]
    if "likelihood" in data:
        data["likelihood"] = Likelihood(**data["likelihood"])
    reply = (_OnDisk if on_disk else Reply)(**data)
    if reply.outcome not in OUTCOMES or not isinstance(reply.text, str):
        raise ValueError("not a reply")
    if on_disk:
        object.__setattr__(reply, "_log", on_disk[0])
        object.__setattr__(reply, "_place", on_disk[1])
        for name in _LONG:
            object.__delattr__(reply, name)
    return reply


def checksum(reply: Reply) -> int:
    """Ties a verdict to the very text that was judged."""
    return zlib.crc32(reply.text.encode("utf-8", "surrogatepass"))


def verdict_record(trial: str, reply: Reply, judge: str, rubric: str, verdict: Verdict) -> dict[str, Any]:
    return {"trial": trial, "reply_crc": checksum(reply), "judge": judge, "rubric": rubric, **_plain(verdict)}


def read_verdict(record: Mapping[str, Any]) -> Verdict:
    data = {name: record[name] for name, _ in _DEFAULTS[Verdict] if name in record}
    return Verdict(**{**_shared(data, own=("evidence",)), "flags": tuple(data.get("flags", ()))})
