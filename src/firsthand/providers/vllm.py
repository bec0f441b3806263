"""vLLM, whose completions API also gives the log-probabilities of a prompt."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from firsthand.providers.base import ProviderError
from firsthand.providers.compatible import CHAT_PATH, Compatible
from firsthand.providers.faults import find_failure, settle, unreadable
from firsthand.providers.reasoning import template_switches
from firsthand.providers.remote import with_path
from firsthand.providers.replies import as_count, as_number, dig
from firsthand.providers.transport import Response
from firsthand.records import Likelihood, Message, Request


class Vllm(Compatible):
    async def likelihood(self, messages: Sequence[Message], continuation: str) -> Likelihood:
        if not continuation:
            raise ProviderError("There is no text to score.")
        prompt: str | list[int] = continuation
        # Nothing precedes the first token of bare text, so it has no probability.
        start = 1
        if messages:
            # Only the server knows the model's chat template.
            chat = self._conversation(Request(tuple(messages)))
            # The text is scored as the answer, and not as the start of the thinking.
            chat |= {"add_generation_prompt": True, "chat_template_kwargs": template_switches("off")}
            context = await self._tokenize(chat)
            prompt = context + await self._tokenize({"prompt": continuation, "add_special_tokens": False})
            start = len(context)
        body = {"prompt": prompt, "echo": True, "logprobs": 1, "max_tokens": 1, "temperature": 0}
        answer = (await self._call(self._root + "/completions", body)).json

        length = len(prompt) if isinstance(prompt, list) else as_count(dig(answer, "usage", "prompt_tokens"))
        returned = dig(answer, "choices", 0, "logprobs", "token_logprobs")
        returned = returned if isinstance(returned, list) else []
        generated = as_count(dig(answer, "usage", "completion_tokens"))
        # A server that ignores `echo` returns only the generated token, which would score as chance.
        if not length or len(returned) != length + (1 if generated is None else generated):
            raise ProviderError(
                f"The server returned {len(returned)} log-probabilities for a prompt of "
                f"{length or 'an unstated number of'} tokens, so it cannot score likelihoods."
            )
        scores = [score for score in map(as_number, returned[start:length]) if score is not None]
        if not scores or len(scores) != length - start:
            raise ProviderError("The server left tokens of the text without a log-probability.")
        return Likelihood(sum(scores), len(scores))

    @property
    def _root(self) -> str:
        return self._url.path.removesuffix(CHAT_PATH)

    async def _tokenize(self, body: Mapping[str, Any]) -> list[int]:
        response = await self._call(self._root.removesuffix("/v1") + "/tokenize", body)
        tokens = dig(response.json, "tokens")
        if not isinstance(tokens, list) or not tokens or any(type(token) is not int for token in tokens):
            raise unreadable(response, self._transport, "has no tokens")
        return tokens

    async def _call(self, path: str, body: Mapping[str, Any]) -> Response:
        payload = json.dumps({"model": self._name, **body}).encode()
        response = await self._transport.send(with_path(self._url, path), payload)
        if failure := find_failure(response):
            raise ProviderError(settle(failure, self._transport).error)
        return response
