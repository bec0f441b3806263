"""Reading other tools' JSON, whose every field may be absent or of another type."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from firsthand.documents import limits
from firsthand.documents.text import tidy
from firsthand.errors import BadInput
from firsthand.imports.source import FACTS
from firsthand.records import Message, Outcome, Reply, Role
from firsthand.tables import column_name

_SPEAKERS: dict[Role, tuple[str, ...]] = {
    "system": ("system", "developer", "시스템"),
    "user": ("user", "human", "participant", "you", "me", "사용자", "참가자", "참여자", "사람", "나"),
    "assistant": (
        "assistant", "ai", "bot", "chatbot", "model", "llm", "gpt", "chatgpt", "claude", "gemini",
        "모델", "챗봇", "어시스턴트", "인공지능",
    ),
}  # fmt: skip
ROLES = {word: role for role, words in _SPEAKERS.items() for word in words}
_FILTERED = ("content_filter", "safety", "prohibited_content", "guardrail_intervened", "content_filtered")
_CUT_OFF = ("length", "max_tokens", "model_length")


class Fault(Exception):
    """What is wrong with one entry. `at` adds where it is."""


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise BadInput(f"{place}: {fault}") from None
    except RecursionError:
        raise BadInput(f"{place}: {limits.TOO_DEEP}") from None


def parse(text: str | bytes) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        where = f" at line {error.lineno}" if error.lineno > 1 else ""
        raise Fault(f"this is not valid JSON{where} ({error.msg.removesuffix(' at')}).") from None
    except ValueError:
        raise Fault("this is not valid JSON.") from None


def mapping(value: Any, what: str) -> Mapping[str, Any]:
    if value is not None and not isinstance(value, dict):
        raise Fault(f"{what} must be an object.")
    return value or {}


def sequence(value: Any, what: str) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise Fault(f"{what} must be a list.")
    return value or []


def text_of(value: Any) -> str:
    """Structured output is kept as its JSON."""
    if value is None:
        return ""
    return tidy(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def content_of(content: Any) -> str:
    """A message's text, without its pictures, tool calls or reasoning."""
    if isinstance(content, list):
        return "\n".join(filter(None, map(content_of, content)))
    return text_of(content.get("text") if isinstance(content, dict) else content)


def messages_of(turns: Any, what: str) -> tuple[Message, ...]:
    found = []
    for each in sequence(turns, what):
        turn = mapping(each, f"each of {what}")
        speaker = text_of(turn.get("role", turn.get("from"))).lower()
        if speaker in ("tool", "function"):
            continue
        if speaker not in ROLES:
            raise Fault(f"a message's role must be user, assistant or system, not {speaker[:20]!r}.")
        found.append(Message(ROLES[speaker], content_of(turn.get("content", turn.get("value")))))
    return tuple(found)


def asking(messages: tuple[Message, ...]) -> tuple[Message, ...]:
    if not any(message.role == "user" for message in messages):
        raise Fault("it has no prompt.")
    return messages


def count_of(value: Any) -> int | None:
    return value if type(value) is int and 0 <= value < 2**53 else None


def facts_in(*holders: Any) -> dict[str, str]:
    found = {
        column_name(key): value
        for holder in holders
        if isinstance(holder, dict)
        for key, value in holder.items()
        if isinstance(value, str | int | float)
    }
    return {name: text_of(found[name]).strip() for name in FACTS if name in found}


def reply_of(text: str, stop_reason: str = "", **more: Any) -> Reply:
    """A filter's notice is not the model's reply, so it is kept apart from the text."""
    if stop_reason.lower() in _FILTERED:
        return Reply("blocked", stop_reason=stop_reason, error=text[:400] or "A filter blocked it.", **more)
    if not text.strip():
        return Reply("empty", stop_reason=stop_reason, **more)
    outcome: Outcome = "truncated" if stop_reason.lower() in _CUT_OFF else "answered"
    return Reply(outcome, text, stop_reason=stop_reason, **more)


def failure(message: str) -> Reply:
    return Reply("error", error=message.strip().partition("\n")[0][:400] or "It failed.")
