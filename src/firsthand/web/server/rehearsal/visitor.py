"""One browser's worth of HTTP: cookies, forms and the CSRF token."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import aiohttp

from firsthand.web.server.rehearsal.pages import Form, Page, UnexpectedPage

Values = Mapping[str, str | Sequence[str]]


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
