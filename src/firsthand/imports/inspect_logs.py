"""Inspect's logs: `.eval`, which is a ZIP of JSON, and `.json`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from firsthand.analysis.words import say
from firsthand.documents import limits
from firsthand.errors import BadInput
from firsthand.imports.archives import Archive
from firsthand.imports.source import (
    Conversation,
    Exchange,
    Source,
    check_replies,
    count_of,
    facts_in,
    within_limits,
)
from firsthand.providers.recorded import failure, reply_of
from firsthand.records import Message, Reply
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

# A log gets the first only when its run ends.
_HEADERS = ("header.json", "_journal/start.json")


def is_archive(archive: Archive) -> bool:
    return any(header in archive.members for header in _HEADERS)


def is_log(document: Any) -> bool:
    return isinstance(document, dict) and isinstance(document.get("eval"), dict) and "version" in document


def read_archive(archive: Archive) -> Source:
    archive.check_size(archive.members)

    def load(path: str) -> Mapping[str, Any]:
        archive.check_size([path], limits.FILE_BYTES)
        with at(f"{archive.name}, {path[:100]}"):
            return mapping(parse(archive.read(path).decode("utf-8-sig", "replace")), "its content")

    paths = [path for path in archive.members if re.fullmatch(r"samples/.+\.json", path, re.DOTALL)]
    check_replies(len(paths), archive.name)
    header = load(next(header for header in _HEADERS if header in archive.members))
    return _read(header, map(load, paths), archive.name)


def read_json(document: Mapping[str, Any], name: str) -> Source:
    with at(name):
        samples = sequence(document.get("samples"), "samples")
    check_replies(len(samples), name)
    return _read(document, samples, name)


def _read(header: Mapping[str, Any], samples: Iterable[Any], name: str) -> Source:
    with at(name):
        spec = mapping(header.get("eval"), "eval")
        version = text_of(mapping(spec.get("packages"), "packages").get("inspect_ai"))
        planned = count_of(mapping(header.get("results"), "results").get("total_samples"))
    invalidated = []

    def valid() -> Iterator[Conversation]:
        for number, each in enumerate(samples, 1):
            with at(f"{name}, sample {number}"):
                sample = mapping(each, "a sample")
                if sample.get("invalidation") is None:
                    yield _conversation(number, sample, text_of(spec.get("model")))
                else:
                    invalidated.append(number)

    conversations = within_limits(valid(), name)
    if invalidated and not conversations:
        raise BadInput(f"{name} is an Inspect log in which every sample is marked as invalid.")
    status = text_of(header.get("status"))[:20] or "started"
    if not conversations:
        raise BadInput(f"{name} is an Inspect log with no sample in it. Its status is {status!r}.")
    cautions, held = [], len(conversations) + len(invalidated)
    if invalidated:
        cautions.append(
            say(
                "Samples that are marked as invalid in Inspect are left out: {number}.",
                number=f"{len(invalidated):,}",
            )
        )
    if status != "success":
        cautions.append(
            say(
                "Inspect's run has the status “{status}”, so samples that it never ran are not here.",
                status=status,
            )
        )
    elif planned and planned > held:
        cautions.append(
            say(
                "The log holds only {held} of Inspect's {planned} samples.",
                held=f"{held:,}",
                planned=f"{planned:,}",
            )
        )
    return Source("Inspect", conversations, version, cautions)


def _conversation(number: int, sample: Mapping[str, Any], model: str) -> Conversation:
    attachments = mapping(sample.get("attachments"), "attachments")

    def resolved(value: Any) -> Any:
        """Long text may be stored once, under a key."""
        if isinstance(value, str) and value.startswith("attachment://"):
            if (key := value.removeprefix("attachment://")) not in attachments:
                raise Fault("it refers to an attachment that the log lacks.")
            return attachments[key]
        if isinstance(value, dict):
            return {key: resolved(each) for key, each in value.items()}
        return [resolved(each) for each in value] if isinstance(value, list) else value

    said = resolved(sample.get("messages") or sample.get("input"))
    messages = (Message("user", text_of(said)),) if isinstance(said, str) else messages_of(said, "messages")
    last = max(place for place, message in enumerate(asking(messages)) if message.role == "user")
    # With no reply after the last prompt, `output` still holds the reply to an earlier one.
    is_stale = _generated(said) and said[-1] is not None and said[-1].get("role") == "user"
    output = {} if is_stale else mapping(resolved(sample.get("output")), "output")
    scores = {
        scorer: mapping(score, "a score").get("value")
        for scorer, score in mapping(sample.get("scores"), "scores").items()
    }
    word = ", ".join(f"{text_of(scorer)} {text_of(value)}" for scorer, value in scores.items())[:80]
    # The score is that of the first choice.
    exchanges = [
        Exchange(messages[: last + 1], reply, *((word, text_of(scores)) if scores and not place else ()))
        for place, reply in enumerate(_replies(sample, output))
    ]
    tags = {"id": text_of(sample.get("id")), "epoch": text_of(sample.get("epoch"))}
    return Conversation(number, model, exchanges, facts_in(sample.get("metadata")), tags)


def _generated(said: Any) -> bool:
    return isinstance(said, list) and any(turn and turn.get("source") == "generate" for turn in said)


def _replies(sample: Mapping[str, Any], output: Mapping[str, Any]) -> Iterator[Reply]:
    choices = sequence(output.get("choices"), "choices")
    if not choices:
        error = (
            sample.get("error") or output.get("error") or sample.get("limit") or "Inspect recorded no output."
        )
        yield failure(text_of(error.get("message") or error if isinstance(error, dict) else error))
    usage = mapping(output.get("usage"), "usage")
    for place, each in enumerate(choices):
        choice = mapping(each, "a choice")
        message = mapping(choice.get("message"), "a choice's message")
        text, stop = content_of(message.get("content")), text_of(choice.get("stop_reason"))
        # Tools that the provider runs itself stand in the content, beside a whole answer.
        if message.get("tool_calls") and stop != "content_filter":
            stop = "tool_calls"
        # For a prompt that is too long, Inspect puts the server's error in the reply's place.
        if (output.get("error") and stop != "content_filter") or (stop == "model_length" and not usage):
            yield failure(text_of(output.get("error")) or text)
            continue
        tokens = {
            name: None if place else count_of(usage.get(name)) for name in ("input_tokens", "output_tokens")
        }
        yield reply_of(text, stop, served_model=text_of(output.get("model")), **tokens)
