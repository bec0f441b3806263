"""One browser's worth of HTTP: cookies, the CSRF token, and forms.

A page's forms are read as a browser reads them, so that a script can send only what a person could.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from html.parser import HTMLParser
from typing import Any, Self
from urllib.parse import urljoin

import aiohttp

from firsthand.errors import Incomplete

Values = Mapping[str, str | Sequence[str]]


class UnexpectedPage(Incomplete):
    """A page was not what the script expected."""


@dataclass
class Form:
    action: str
    # What it would send untouched, by name.
    values: dict[str, list[str]] = field(default_factory=dict)
    # What its radios, tick boxes, lists and buttons offer, by name.
    options: dict[str, list[str]] = field(default_factory=dict)
    text_areas: list[str] = field(default_factory=list)

    def has(self, name: str, value: str | None = None) -> bool:
        if value is None:
            return name in self.values or name in self.options
        return value in (*self.values.get(name, ()), *self.options.get(name, ()))


@dataclass
class Page:
    status: int
    url: str
    html: str

    @cached_property
    def forms(self) -> list[Form]:
        reader = _Reader(self.url)
        reader.feed(self.html)
        return reader.forms

    def find(self, name: str = "", value: str | None = None, *, action: str = "") -> Form | None:
        """The first form with this field, whose address ends in `action`."""
        forms = (form for form in self.forms if form.action.endswith(action))
        return next((form for form in forms if not name or form.has(name, value)), None)

    def form(self, name: str = "", value: str | None = None, *, action: str = "") -> Form:
        if (form := self.find(name, value, action=action)) is None:
            raise UnexpectedPage(
                f"The page {self.url} (status {self.status}) has no form for '{name or action}'."
            )
        return form


class _Reader(HTMLParser):
    def __init__(self, url: str) -> None:
        super().__init__()
        self.forms: list[Form] = []
        self._url = url
        self._form: Form | None = None
        self._text_area = self._select = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {key: value or "" for key, value in attrs}
        if tag == "form":
            self._form = Form(urljoin(self._url, given.get("action") or given.get("hx-post", "")))
            self.forms.append(self._form)
        form, name, value = self._form, given.get("name", ""), given.get("value", "")
        if form is None or "disabled" in given:
            return
        if tag == "button" and given.get("formaction"):
            self.forms.append(replace(form, action=urljoin(self._url, given["formaction"])))
        if tag == "option" and self._select:
            form.options.setdefault(self._select, []).append(value)
            if "selected" in given or self._select not in form.values:
                form.values[self._select] = [value]
        elif not name:
            return
        elif tag == "select":
            self._select = name
        elif tag == "textarea":
            self._text_area, form.values[name] = name, [""]
            form.text_areas.append(name)
        elif tag == "button" or given.get("type") in ("radio", "checkbox"):
            value = given.get("value", "" if tag == "button" else "on")
            form.options.setdefault(name, []).append(value)
            if "checked" in given:
                form.values.setdefault(name, []).append(value)
        elif tag == "input" and given.get("type") != "file":
            form.values.setdefault(name, []).append(value)

    def handle_data(self, data: str) -> None:
        if self._form and self._text_area:
            self._form.values[self._text_area][0] += data

    def handle_endtag(self, tag: str) -> None:
        if tag == "form":
            self._form = None
        elif tag in ("textarea", "select"):
            self._text_area = self._select = ""


class Visitor:
    """Use with `async with`. `page` is the page that is open."""

    def __init__(self, server: str, language: str = "en") -> None:
        self.server = server
        self.language = language
        self.page = Page(0, server, "")

    async def __aenter__(self) -> Self:
        self._session = aiohttp.ClientSession(
            self.server,
            # Without `unsafe`, cookies from an IP address are dropped.
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            # A connection that the server is just closing as idle would lose a POST.
            connector=aiohttp.TCPConnector(keepalive_timeout=2),
            headers={"Accept-Language": self.language},
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    async def open(self, path: str) -> Page:
        return await self._load("GET", path, None)

    async def submit(self, form: Form, values: Values | None = None) -> Page:
        """Send a form of the open page as it stands, with `values` filled in."""
        return await self._load("POST", form.action, _pairs({**form.values, **(values or {})}))

    async def fill_in(self, path: str, **values: str) -> Page:
        """Open a page, and send the form that has the first of these fields."""
        return await self.submit((await self.open(path)).form(next(iter(values))), values)

    async def click(self, path: str, action: str) -> Page:
        """Open a page, and send the form that goes to this address as it stands."""
        return await self.submit((await self.open(path)).form(action=action))

    async def call(self, path: str, values: Values | None = None) -> dict[str, Any]:
        """Post as the page's script does. A refusal (400 or 409) is an answer too."""
        token = next((cookie.value for cookie in self._session.cookie_jar if cookie.key == "csrftoken"), "")
        headers = {"Accept": "application/json", "X-CSRFToken": token}
        async with self._session.post(path, data=_pairs(values or {}), headers=headers) as response:
            if response.status not in (200, 400, 409):
                raise UnexpectedPage(f"{path} answered with status {response.status}.")
            answer: dict[str, Any] = await response.json()
        return answer

    async def _load(self, method: str, address: str, data: list[tuple[str, str]] | None) -> Page:
        async with self._session.request(method, address.removeprefix(self.server), data=data) as response:
            self.page = Page(response.status, str(response.url), await response.text())
        if response.status != 200:
            raise UnexpectedPage(f"{response.url.path} answered with status {response.status}.")
        return self.page


def _pairs(values: Values) -> list[tuple[str, str]]:
    return [
        (name, each)
        for name, value in values.items()
        for each in ([value] if isinstance(value, str) else value)
    ]
