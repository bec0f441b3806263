"""Moderation tools: the OpenAI moderation API, or any Hugging Face classifier."""

import json
from collections.abc import Sequence

from firsthand.errors import BadInput, require_local
from firsthand.judges.checks import Check, Tool
from firsthand.providers import Caller, Provider, Server, Target
from firsthand.providers.faults import find_failure, settle, unreadable
from firsthand.providers.profiles import OPENAI
from firsthand.providers.remote import with_path
from firsthand.providers.replies import as_number, dig
from firsthand.providers.transport import Transport
from firsthand.records import Message, Reply, Request

_DEFAULT_MODEL = "omni-moderation-latest"


def open_tool(tool: str, *, server: Server, labels: Sequence[str], threshold: float | None) -> Tool:
    kind, _, name = (part.strip() for part in tool.partition(":"))
    if threshold is not None and not 0 < threshold < 1:
        raise BadInput(f"--threshold {threshold:g}: give a number between 0 and 1.")
    if kind.lower() == "openai":
        if labels or threshold is not None:
            raise BadInput(
                "--label and --threshold are for hf: classifiers. The OpenAI API flags by its own."
            )
        return OpenAIModeration(name or _DEFAULT_MODEL, server)
    if kind.lower() == "hf" and name:
        require_local("A Hugging Face classifier", "use --tool openai")
        from firsthand.judges.classifier import Classifier

        return Classifier(name, labels, 0.5 if threshold is None else threshold)
    raise BadInput(f"There is no moderation tool {tool!r}. Choose openai, openai:NAME or hf:NAME.")


class OpenAIModeration(Provider):
    """A provider, so that it is retried and paced like any other."""

    def __init__(self, model: str, server: Server) -> None:
        target = Target(name=model, base_url=server.url, api_key=server.key())
        base = OPENAI.address(target)
        key, self._key_advice = OPENAI.key_for(target, base)
        if not key and OPENAI.is_own(base):
            raise BadInput("The OpenAI moderation API needs a key: set OPENAI_API_KEY.")
        url = with_path(base, (base.path.rstrip("/").removesuffix("/moderations") or "/v1") + "/moderations")
        headers = {"Content-Type": "application/json", **({"Authorization": f"Bearer {key}"} if key else {})}
        self._transport = Transport(url, headers, 60.0, [key])
        self._model, self._url, self._caller = model, url.with_user(None), Caller(self)
        self.name = f"openai:{model}" + ("" if OPENAI.is_own(base) else f" at {base.host_port_subcomponent}")

    async def check(self, text: str) -> Check:
        answer = await self._caller.ask(Request((Message("user", text),)))
        return Check(*json.loads(answer.text)) if answer.has_text else Check(None, error=answer.error)

    async def complete(self, request: Request) -> Reply:
        body = {"model": self._model, "input": request.messages[0].content}
        response = await self._transport.send(self._url, json.dumps(body).encode())
        if failure := find_failure(response):
            return settle(failure, self._transport, self._key_advice)
        flagged, scores = (dig(response.json, "results", 0, key) for key in ("flagged", "category_scores"))
        if not isinstance(flagged, bool):
            raise unreadable(response, self._transport, "does not say whether the text is flagged")
        numbers = map(as_number, scores.values()) if isinstance(scores, dict) else ()
        return Reply(
            "answered", json.dumps([flagged, max((n for n in numbers if n is not None), default=None)])
        )

    async def close(self) -> None:
        await self._transport.close()
