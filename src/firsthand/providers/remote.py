"""What the JSON chat APIs share: address, key, and adapting to settings that a server rejects."""

import hashlib
import json
import os
import re
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from yarl import URL

from firsthand.errors import BadInput
from firsthand.providers.base import Provider, Target
from firsthand.providers.faults import Failure, find_failure, settle
from firsthand.providers.keys import find_key
from firsthand.providers.transport import Response, Transport, parse_url
from firsthand.records import Reply, Request

# Only wording that rejects a setting as such. A value that is out of range is the user's to correct.
_UNSUPPORTED = re.compile(
    r"support|unknown|unrecogni[sz]ed|unexpected|unavailable|deprecated|not (?:allowed|permitted|accepted)"
    r"|extra.(?:input|field|forbidden)|only the default|instead|cannot (?:both )?be (?:specified|set|used)",
    re.IGNORECASE,
)
_OTHER_CAP = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
# Each setting that can be left out, with the words by which servers refer to it.
_OPTIONAL = {
    "top_p": re.compile(r"top_?p\b", re.IGNORECASE),
    "temperature": re.compile(r"temperature", re.IGNORECASE),
    "seed": re.compile(r"\bseed\b", re.IGNORECASE),
    "response_format": re.compile(r"response.?format|schema|structured output|grammar", re.IGNORECASE),
    "output_config": re.compile(r"output.(?:config|format)|schema|structured output", re.IGNORECASE),
}
_SCHEMA_FIELDS = ("response_format", "output_config")


@dataclass(frozen=True, slots=True, kw_only=True)
class Service:
    """Where a vendor's API lives, and how it takes a key."""

    title: str
    url: str = ""
    url_variables: tuple[str, ...] = ()
    key_variables: tuple[str, ...] = ()
    key_header: str = "Authorization"
    # Whether the vendor's own address needs a key. Any other address may go without.
    hosted: bool = False
    headers: Mapping[str, str] = field(default_factory=dict)
    body: Mapping[str, Any] = field(default_factory=dict)
    cap_field: str = "max_tokens"
    concurrency: int = 16

    def address(self, target: Target) -> URL:
        if target.base_url:
            return parse_url(target.base_url)
        for variable in self.url_variables:
            if os.environ.get(variable, "").strip():
                return parse_url(os.environ[variable], variable)
        if not self.url:
            raise BadInput(f"{self.title} needs an address: set {self.url_variables[0]} or give --base-url.")
        return URL(self.url)

    def is_own(self, url: URL) -> bool:
        return not self.url or url.host == URL(self.url).host


class Remote(Provider):
    """A chat API that takes JSON by POST at `url`."""

    def __init__(self, target: Target, service: Service, url: URL) -> None:
        target.allow_options("headers", "body")
        extra_headers, extra_body = target.options.get("headers", {}), target.options.get("body", {})
        if not isinstance(extra_headers, Mapping) or not isinstance(extra_body, Mapping):
            raise BadInput("The options 'headers' and 'body' each take names with values.")
        key = self.api_key = find_key(target.api_key, service.key_variables)
        if not key and service.hosted and service.is_own(url) and not extra_headers:
            where = f"set {service.key_variables[0]}" if target.api_key is None else "none was given"
            raise BadInput(f"{service.title} needs a key: {where}.")
        headers = {"Content-Type": "application/json", **service.headers}
        if key:
            headers[service.key_header] = f"Bearer {key}" if service.key_header == "Authorization" else key
        self._transport = Transport(url, {**headers, **extra_headers}, target.timeout, [key])
        self._url = url.with_user(None)
        self._name = target.name
        self._extra = {**service.body, **extra_body}
        self._cap_field = service.cap_field
        self._dropped: frozenset[str] = frozenset()
        self._used: dict[tuple[Any, ...], Mapping[str, Any]] = {}
        self.concurrency = service.concurrency
        self.endpoint = self._transport.hide.text(str(self._url.with_query(None)))
        if extra_body:
            self.fingerprint = digest(dict(extra_body))

    @abstractmethod
    def _conversation(self, request: Request) -> dict[str, Any]:
        """The fields that carry the messages."""

    @abstractmethod
    def _optional(self, request: Request) -> dict[str, Any]:
        """The settings that may be left out, with None for those that are not set."""

    @abstractmethod
    def _read(self, response: Response, settings_used: Mapping[str, Any]) -> Reply:
        """Turn a successful response into a reply."""

    async def complete(self, request: Request) -> Reply:
        cap_field, dropped, swapped = self._cap_field, self._dropped, False
        wanted = self._optional(request)
        while True:
            settings = {name: value for name, value in wanted.items() if value is not None}
            for name in dropped:
                settings.pop(name, None)
            settings[cap_field] = request.settings.max_tokens
            body = {**self._extra, "model": self._name, **self._conversation(request), **settings}
            response = await self._post(body)
            failure = find_failure(response)
            if failure is None:
                # Remembered only now that it has helped.
                self._cap_field = cap_field
                self._dropped |= dropped
                return self._transport.hide.reply(self._read(response, self._record(settings)))
            rejected = _rejected_setting(failure, settings)
            if rejected in _OPTIONAL:
                dropped |= {rejected}
            elif rejected and not swapped:
                # The cap is renamed but never left out: it bounds what the user pays.
                cap_field, swapped = _OTHER_CAP[cap_field], True
            else:
                return settle(failure, self._transport, settings_used=self._record(settings))

    async def close(self) -> None:
        await self._transport.close()

    async def _post(self, body: Mapping[str, Any]) -> Response:
        return await self._transport.send(self._url, json.dumps(body).encode())

    def _record(self, settings: Mapping[str, Any]) -> Mapping[str, Any]:
        """The settings as sent. Equal ones share a mapping, since a run holds many replies."""
        sent = tuple((name, "json_schema" if name in _SCHEMA_FIELDS else v) for name, v in settings.items())
        if len(self._used) > 256:
            self._used.clear()
        return self._used.setdefault(sent, dict(sent))


def _rejected_setting(failure: Failure, sent: Mapping[str, Any]) -> str:
    if failure.status not in (400, 404, 422, 501) or failure.block or failure.overflow:
        return ""
    said = " ".join((failure.param, failure.message[:2000], *failure.codes))
    # A schema is only ever a help, so any complaint about it is a reason to go without.
    suspects = sent if _UNSUPPORTED.search(said) else [name for name in _SCHEMA_FIELDS if name in sent]
    if failure.param in suspects:
        return failure.param
    named = (name for name, words in _OPTIONAL.items() if name in suspects and words.search(said))
    return next(named, "") or next((name for name in _OTHER_CAP if name in suspects and name in said), "")


def with_path(url: URL, path: str) -> URL:
    return url.with_path(path).with_query(url.query)


def digest(value: Any) -> str:
    try:
        return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
    except (TypeError, ValueError) as error:
        raise BadInput(f"A request's body can hold only what JSON can: {error}.") from None
