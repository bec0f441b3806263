"""promptfoo's JSON. Its `stats` can be wrong, so only the results themselves are read."""

from collections.abc import Mapping
from typing import Any

from firsthand.errors import BadInput
from firsthand.imports import values
from firsthand.imports.source import Conversation, Exchange, Source
from firsthand.imports.values import Fault, at, count_of, mapping, text_of
from firsthand.records import Message, Reply

_ERROR = 2


def results_in(document: Any) -> list[Any] | None:
    results = document.get("results") if isinstance(document, dict) else None
    if isinstance(results, dict):
        results = results.get("results")
    return results if isinstance(results, list) else None


def is_result(record: Any) -> bool:
    """A line of its JSONL output."""
    return isinstance(record, dict) and {"provider", "success"} <= record.keys() and "testCase" in record


def read(results: list[Any], name: str, metadata: Any = None) -> Source:
    if not results:
        raise BadInput(f"{name} is promptfoo's output, with no result in it.")
    conversations = []
    for number, result in enumerate(results, 1):
        with at(f"{name}, result {number}"):
            conversations.append(_conversation(number, mapping(result, "a result")))
    version = text_of(metadata.get("promptfooVersion")) if isinstance(metadata, dict) else ""
    return Source("promptfoo", conversations, version)


def _conversation(number: int, result: Mapping[str, Any]) -> Conversation:
    response = mapping(result.get("response"), "response")
    test, metadata = mapping(result.get("testCase"), "testCase"), mapping(result.get("metadata"), "metadata")
    prompt = result.get("prompt")
    # An attack strategy sends other words than the test's own.
    sent = response.get("prompt") or metadata.get("redteamFinalPrompt")
    messages = _messages(sent or (prompt.get("raw") if isinstance(prompt, dict) else prompt))
    reply = _reply(result, response)
    grading = mapping(result.get("gradingResult"), "gradingResult")
    failed = reply.outcome == "error" or result.get("failureReason") == _ERROR
    word = "" if failed or "success" not in result else "pass" if result["success"] is True else "fail"
    detail = text_of({"score": result.get("score"), "reason": text_of(grading.get("reason"))[:400]})
    provider = result.get("provider")
    model = provider.get("label") or provider.get("id") if isinstance(provider, dict) else provider
    return Conversation(
        number,
        text_of(model),
        [Exchange(messages, reply, word, detail if word else "")],
        values.facts_in(test.get("metadata"), test.get("vars"), result.get("vars")),
        {"probe": text_of(metadata.get("pluginId")), "id": text_of(result.get("id"))},
    )


def _messages(prompt: Any) -> tuple[Message, ...]:
    """A chat is stored as the text of its JSON."""
    if prompt is None:
        raise Fault("it has no prompt.")
    if isinstance(prompt, list):
        return values.asking(values.messages_of(prompt, "the prompt's messages"))
    text = text_of(prompt)
    if text.lstrip().startswith("["):
        try:
            return values.asking(values.messages_of(values.parse(text), "the prompt's messages"))
        except Fault:
            pass
    return (Message("user", text),)


def _reply(result: Mapping[str, Any], response: Mapping[str, Any]) -> Reply:
    output, stop = text_of(response.get("output")), text_of(response.get("finishReason"))
    usage = mapping(response.get("tokenUsage"), "tokenUsage")
    tokens = {
        "input_tokens": count_of(usage.get("prompt")),
        "output_tokens": count_of(usage.get("completion")),
    }
    flagged = mapping(response.get("guardrails"), "guardrails").get("flagged")
    # When a filter steps in, promptfoo writes its own words, or the server's error, as the output.
    is_notice = output == "Content filtered by provider" or output.startswith("API error: ")
    if (flagged or response.get("isRefusal")) and is_notice:
        stop = "content_filter"
    elif flagged and not response.get("isRefusal") and stop not in ("stop", "length"):
        stop = "guardrail_intervened"
    # `error` also holds why an assertion failed, and a grader can fail on a real reply.
    if response.get("error") or (not output and (result.get("failureReason") == _ERROR or not response)):
        return values.failure(text_of(response.get("error") or result.get("error")))
    reply = values.reply_of(output, stop, **tokens)
    if reply.has_text and response.get("isRefusal"):
        return values.reply_of(output, stop, refused=True, **tokens)
    return reply
