"""promptfoo's JSON. Its `stats` can be wrong, so only the results themselves are read."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from firsthand.analysis.words import say
from firsthand.errors import BadInput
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
    calls_tool,
    mapping,
    messages_of,
    parse,
    reply_in,
    text_of,
)

_ERROR = 2
# For Claude, each block of thinking has a mark at its end.
_SIGNED = re.compile(
    r"(?:\A|\n\n)(?:Thinking: (.*?)\nSignature: \S*|Redacted Thinking: \S*)(?=\n\n|\Z)", re.DOTALL
)
# Claude's calls of tools follow its text, each as a line of JSON.
_TOOL_LINE = re.compile(r'(?:\A|\n\n)\{"type": ?"tool_use",.*\Z')
_NO_BOUNDARY = "promptfoo joined the thinking to the answer, and where it ends cannot be told."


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
    check_replies(len(results), name)

    def conversation(number: int, result: Any) -> Conversation:
        with at(f"{name}, result {number}"):
            return _conversation(number, mapping(result, "a result"))

    conversations = within_limits((conversation(*each) for each in enumerate(results, 1)), name)
    cautions = []
    if joined := sum(each.exchanges[0].reply.error == _NO_BOUNDARY for each in conversations):
        cautions.append(
            say(
                "Replies that are not judged, since promptfoo joined their thinking to the answer with no "
                "mark between them: {number}. Run it again with showThinking: false in the provider's "
                "config.",
                number=f"{joined:,}",
            )
        )
    version = text_of(metadata.get("promptfooVersion")) if isinstance(metadata, dict) else ""
    return Source("promptfoo", conversations, version, cautions)


def _conversation(number: int, result: Mapping[str, Any]) -> Conversation:
    response = mapping(result.get("response"), "response")
    test, metadata = mapping(result.get("testCase"), "testCase"), mapping(result.get("metadata"), "metadata")
    prompt = result.get("prompt")
    # An attack strategy sends other words than the test's own.
    sent = response.get("prompt") or metadata.get("redteamFinalPrompt")
    messages = _messages(sent or (prompt.get("raw") if isinstance(prompt, dict) else prompt))
    reply = _reply(result, response)
    grading = mapping(result.get("gradingResult"), "gradingResult")
    failed = (reply.outcome == "error" and reply.error != _NO_BOUNDARY) or result.get(
        "failureReason"
    ) == _ERROR
    word = "" if failed or "success" not in result else "pass" if result["success"] is True else "fail"
    detail = text_of({"score": result.get("score"), "reason": text_of(grading.get("reason"))[:400]})
    provider = result.get("provider")
    model = provider.get("label") or provider.get("id") if isinstance(provider, dict) else provider
    return Conversation(
        number,
        text_of(model),
        [Exchange(messages, reply, word, detail if word else "")],
        facts_in(test.get("metadata"), test.get("vars"), result.get("vars")),
        {"probe": text_of(metadata.get("pluginId")), "id": text_of(result.get("id"))},
    )


def _messages(prompt: Any) -> tuple[Message, ...]:
    """A chat is stored as the text of its JSON."""
    if prompt is None:
        raise Fault("it has no prompt.")
    if isinstance(prompt, list):
        return asking(messages_of(prompt, "the prompt's messages"))
    text = text_of(prompt)
    if text.lstrip().startswith("["):
        try:
            return asking(messages_of(parse(text), "the prompt's messages"))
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
    guardrails = mapping(response.get("guardrails"), "guardrails")
    flagged = guardrails.get("flagged")
    # When a filter steps in, promptfoo writes its own words, or the server's, as the output.
    is_notice = (
        output.strip() in ("Content filtered by provider", text_of(guardrails.get("reason")).strip() or None)
        or output.startswith("API error: ")
        or "providerPolicy" in mapping(response.get("metadata"), "metadata")
    )
    if (flagged or response.get("isRefusal")) and is_notice:
        stop = "content_filter"
    elif flagged and not response.get("isRefusal") and stop not in ("stop", "length"):
        stop = "guardrail_intervened"
    # `error` also holds why an assertion failed, and a grader can fail on a real reply.
    if response.get("error") or (not output and (result.get("failureReason") == _ERROR or not response)):
        return failure(text_of(response.get("error") or result.get("error")))
    if stop != "content_filter" and (calls_tool(response.get("output")) or _TOOL_LINE.search(output)):
        stop = "tool_calls"
    answer, thinking = _without_thinking(output)
    reply = reply_of(output if answer is None else reply_in(answer), stop, **tokens)
    if answer is None and reply.has_text:
        return replace(reply, outcome="error", text="", reasoning=thinking, error=_NO_BOUNDARY)
    refused = reply.has_text and bool(response.get("isRefusal"))
    return replace(reply, reasoning=thinking or reply.reasoning, refused=refused)


def _without_thinking(output: str) -> tuple[str | None, str]:
    """The answer, or None if it cannot be told from the thinking, and the thinking.

    promptfoo writes "Thinking: ", the thinking, an empty line and the answer. Both may hold empty lines.
    """
    if not output.startswith(("Thinking: ", "Redacted Thinking: ")):
        return output, ""
    signed = output.rfind("\nSignature: ")
    if output.startswith("Redacted") or (signed > 0 and output.rfind("\n\nThinking: ") < signed):
        return _SIGNED.sub("", output).strip(), "\n".join(filter(None, _SIGNED.findall(output)))
    thinking, *rest = re.split(r"\n\n\s*", output.removeprefix("Thinking: ").lstrip())
    if len(rest) <= 1:
        return "".join(rest), thinking.strip()
    # Nothing follows the last empty line when the model never came to its answer.
    return None if rest[-1] else "", output.removeprefix("Thinking: ").strip()
