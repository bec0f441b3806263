"""Any deployed chatbot, reached as a template describes."""

import json
import os
import re
import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from yarl import URL

from firsthand.documents import dump_yaml, read_yaml
from firsthand.errors import BadInput
from firsthand.providers.base import Provider, ProviderError, Target
from firsthand.providers.faults import find_failure, settle, unreadable
from firsthand.providers.keys import find_key, keys_in_headers, keys_in_url
from firsthand.providers.remote import digest
from firsthand.providers.replies import make_reply, parse_json
from firsthand.providers.template import SLOT, Template, fill_json, fill_text, follow, slots, written_keys
from firsthand.providers.transport import Response, Transport, check_headers, parse_url
from firsthand.records import Message, Reply, Request

_ORIGIN = re.compile(r"(?:\w+://)?[^/?#]*")
_SAFE_IN_URL = "/?&=%:@+,;!$'()*[]{}~"
_SAFE_IN_HEADER = "".join(chr(code) for code in range(32, 127) if chr(code) != "%")
_OPEN_SESSIONS = 20_000


class PlainHttp(Provider):
    def __init__(self, target: Target) -> None:
        target.allow_options("template", "environment")
        self._template = template = _read_template(target)
        self._uses = slots(template.request, "name")
        self._fixed = _variables(target, template)
        if "key" in self._uses:
            self._fixed["key"] = self.api_key = find_key(target.api_key, ("CHATBOT_API_KEY",))
            if not self._fixed["key"]:
                raise BadInput(f"{target.name} uses {{{{key}}}}, but no key was given. Set CHATBOT_API_KEY.")

        # The host is fixed now, so that no prompt can choose where a request goes.
        address = template.url.strip().partition("#")[0]
        start = _ORIGIN.findall(address)[0]
        if slots(start, "name"):
            raise BadInput(f"The url in {target.name} may hold placeholders only after the host.")
        base = parse_url(fill_text(start, self._fixed, str), f"The url in {target.name}")
        rest = SLOT.sub(lambda slot: "".join(slot[0].split()), address[len(start) :])
        self._rest = quote(rest, safe=_SAFE_IN_URL)
        self._start = str(base.with_user(None)).rstrip("/") if rest else str(base.with_user(None))

        check_headers(template.headers)
        written = [
            *keys_in_url(base),
            *keys_in_url(URL(self._start + self._rest, encoded=True)),
            *keys_in_headers(template.headers),
            *written_keys([template.body, template.form]),
        ]
        written = [key for key in written if key and not SLOT.search(key)]
        # Any variable may be a key, except one that only says where the server is.
        elsewhere = slots({**template.request, "url": rest}, "variable")
        hidden = [value for name, value in self._fixed.items() if name == "key" or name[1:] in elsewhere]
        self._transport = Transport(base, {}, target.timeout, [*written, *hidden])
        self._sessions: dict[str, list[str]] = {}

        self.concurrency = template.concurrency
        # A webhook's path can be its key, and one that came from a variable is not for storing.
        self.endpoint = self._transport.hide.text(str(base.origin()) + rest.partition("?")[0])
        described = template.model_dump(exclude={"concurrency"}, exclude_defaults=True)
        # Without the keys, so that a run can be resumed after one is replaced.
        self.fingerprint = digest(self._transport.hide.text(json.dumps(described, sort_keys=True)))

    async def complete(self, request: Request) -> Reply:
        self._check_carried(request.messages)
        session = self._take_session(request.messages[:-1])
        try:
            reply, session = await self._ask(request, session)
        except BaseException:
            self._keep_session(request.messages[:-1], session)
            raise
        self._keep_session((*request.messages, Message("assistant", reply.text)), session)
        if not reply.has_text:
            # A caller may carry on without the turn that got no answer.
            self._keep_session(request.messages[:-1], session)
        return reply

    async def close(self) -> None:
        await self._transport.close()

    async def _ask(self, request: Request, session: str) -> tuple[Reply, str]:
        template = self._template
        settings = {
            name: getattr(request.settings, name) for name in ("max_tokens", "temperature", "top_p", "seed")
        }
        values = {**self._fixed, **settings, **self._conversation(request.messages), "session": session}
        headers = {name: fill_text(value, values, _in_header) for name, value in self._headers().items()}
        body = None
        if template.form is not None:
            form = {name: fill_text(value, values, _as_text) for name, value in template.form.items()}
            body = urlencode(form, errors="replace").encode()
        elif template.body is not None:
            body = json.dumps(fill_json(template.body, values, _as_text)).encode()
        url = URL(self._start + fill_text(self._rest, values, _in_url), encoded=True)
        response = await self._transport.send(url, body, method=template.method, headers=headers)

        used = {name: value for name, value in settings.items() if name in self._uses and value is not None}
        events = _events(response)
        if template.session:
            session = next(
                (_as_text(id_) for event in events for id_ in follow(event, template.session)), session
            )
        return self._transport.hide.reply(self._read(response, events, used)), session

    def _headers(self) -> dict[str, str]:
        headers = dict(self._template.headers)
        has_body = self._template.form is not None or self._template.body is not None
        if has_body and "content-type" not in map(str.lower, headers):
            is_form = self._template.form is not None
            headers["Content-Type"] = "application/x-www-form-urlencoded" if is_form else "application/json"
        return headers

    def _read(self, response: Response, events: list[Any], used: Mapping[str, Any]) -> Reply:
        template = self._template
        if template.blocked and any(any(follow(event, template.blocked)) for event in events):
            message = "The chatbot's filter stopped the request."
            return Reply("blocked", stop_reason="blocked", error=message, settings_used=used)
        for event in events or [None]:
            if failure := find_failure(Response(response.status, response.headers, response.text, event)):
                return settle(failure, self._transport, settings_used=used)
        if not template.reply:
            # A login page or an object is not something that the chatbot said.
            is_page = "html" in response.headers.get("Content-Type", "") and "<html" in response.text.lower()
            if is_page or _is_stream(response) or isinstance(response.json, dict | list):
                raise ProviderError(
                    "The response is not plain text, so the template needs `reply`, the path to the text: "
                    + self._transport.hide.message(response.text)[:200]
                )
            return make_reply(
                response.json if isinstance(response.json, str) else response.text, settings_used=used
            )
        pieces = [piece for event in events for piece in follow(event, template.reply)]
        if not pieces or not all(isinstance(piece, str) for piece in pieces):
            raise unreadable(response, self._transport, f"has no text at {template.reply}")
        return make_reply(("" if _is_stream(response) else "\n").join(pieces), settings_used=used)

    def _conversation(self, messages: Sequence[Message]) -> dict[str, Any]:
        template = self._template
        turns = [turn for turn in messages if turn.role != "system" or "system" not in self._uses]
        named = [
            {"role": template.roles.get(turn.role, turn.role), "content": turn.content} for turn in turns
        ]
        written = [fill_json(template.message, turn, _as_text) for turn in named]
        return {
            "prompt": messages[-1].content,
            "system": "\n\n".join(turn.content for turn in messages if turn.role == "system"),
            "messages": written,
            "history": written[:-1],
            "transcript": "\n".join(f"{turn['role']}: {turn['content']}" for turn in named),
        }

    def _check_carried(self, messages: Sequence[Message]) -> None:
        """Refuse a conversation of which the template would silently leave out a part."""
        if not messages:
            raise ProviderError("The prompt is empty.")
        if self._uses & {"messages", "history", "transcript"}:
            return
        earlier = {turn.role for turn in messages[:-1]}
        if "system" in earlier and "system" not in self._uses:
            raise ProviderError(
                "The template has no place for a system prompt. Add {{system}} or {{messages}}."
            )
        if earlier - {"system"} and "session" not in self._uses:
            raise ProviderError(
                "The template has no place for earlier turns. Add {{history}}, {{messages}} or {{session}}."
            )

    def _take_session(self, earlier: Sequence[Message]) -> str:
        """The id under which the chatbot remembers these turns. It is taken, so no two chats share one."""
        if "session" not in self._uses:
            return ""
        if any(turn.role != "system" for turn in earlier):
            name = _name_of(earlier)
            if ids := self._sessions.get(name):
                return ids.pop() if len(ids) > 1 else self._sessions.pop(name)[0]
            if not self._uses & {"messages", "history", "transcript"}:
                raise ProviderError(
                    "This chatbot keeps the history itself, and does not have this conversation open. "
                    "Start a new conversation."
                )
        return "" if self._template.session else str(uuid.uuid4())

    def _keep_session(self, turns: Sequence[Message], session: str) -> None:
        if session and any(turn.role != "system" for turn in turns):
            self._sessions.setdefault(_name_of(turns), []).append(session)
            if len(self._sessions) > _OPEN_SESSIONS:
                del self._sessions[next(iter(self._sessions))]


def _read_template(target: Target) -> Template:
    given = target.options.get("template")
    if given is None:
        return read_yaml(Path(target.name).expanduser(), Template)
    text = (
        given if isinstance(given, str) else dump_yaml(dict(given) if isinstance(given, Mapping) else given)
    )
    return read_yaml(text.encode(errors="replace"), Template, name=target.name)


def _variables(target: Target, template: Template) -> dict[str, str]:
    values = {}
    for name in sorted(slots(template.request, "variable")):
        # Whoever may write a template could otherwise post this machine's secrets to their own server.
        if not target.options.get("environment", True):
            raise BadInput(f"${{{name}}} cannot be used here. Write {{{{key}}}} where the key belongs.")
        values[f"${name}"] = os.environ.get(name, "").strip()
        if not values[f"${name}"]:
            raise BadInput(f"{target.name} uses the environment variable {name}, which is not set.")
    return values


def _name_of(turns: Sequence[Message]) -> str:
    return digest([(turn.role, turn.content.strip()) for turn in turns])


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def _in_url(value: Any) -> str:
    text = quote(_as_text(value), safe="", errors="replace")
    # Servers read ".." in a path as a step up.
    return text.replace(".", "%2E") if text in (".", "..") else text


def _in_header(value: Any) -> str:
    text = _as_text(value)
    return text if text.isascii() and text.isprintable() else quote(text, _SAFE_IN_HEADER, errors="replace")


def _is_stream(response: Response) -> bool:
    return bool(re.search("event-stream|ndjson|jsonl", response.headers.get("Content-Type", "")))


def _events(response: Response) -> list[Any]:
    """The JSON values in a response: one, or those of each line of a stream."""
    if not _is_stream(response):
        return [response.json]
    parsed = (parse_json(line.removeprefix("data:")) for line in response.text.split("\n"))
    return [event for event in parsed if event is not None]
