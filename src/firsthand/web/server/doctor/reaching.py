"""The server's own public address, and its mail server."""

import asyncio
import smtplib
import ssl
from collections.abc import Iterator
from urllib.parse import urlsplit

import aiohttp
from django.conf import settings
from django.core.mail import get_connection

from firsthand.doctor import Check
from firsthand.web.server.address import is_loopback

_ADDRESS = "Public URL"


def public_address(last: str, named: str, seconds: float) -> Iterator[Check]:
    """`last` is the one that the server last started with. Only one that the user `named` gets a request."""
    url = named or last
    if not url:
        yield Check.note(_ADDRESS, "The server has not started on this folder yet.")
        return
    if last and url != last:
        yield Check.warning(_ADDRESS, f"The server's links carry {last}. Start it with --public-url {url}")
    if url.startswith("http:") and not is_loopback(urlsplit(url).hostname or ""):
        yield Check.warning(
            _ADDRESS,
            f"{url} is plain HTTP, so others on the network can read what participants send. "
            "Put a proxy with a certificate in front, and start the server with an https --public-url.",
        )
    if named:
        yield _health(url, seconds)
    else:
        yield Check.note(_ADDRESS, f"{url}. To try it from here, add --public-url {url}")


def _health(url: str, seconds: float) -> Check:
    async def ask() -> tuple[int, bool, bytes]:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(seconds)) as session,
            session.get(f"{url}/health/", allow_redirects=False) as response,
        ):
            return (
                response.status,
                "Strict-Transport-Security" in response.headers,
                await response.content.read(200),
            )

    try:
        status, is_strict, body = asyncio.run(ask())
    except aiohttp.ClientConnectorCertificateError as error:
        cause = getattr(error.certificate_error, "verify_message", "it cannot be verified")
        return Check.failed(
            _ADDRESS,
            f"The certificate of {url} is refused: {cause}. Give the proxy a current one for this name, "
            "with its whole chain.",
        )
    except (aiohttp.ClientError, TimeoutError):
        return Check.failed(
            _ADDRESS, f"{url} does not answer. Check the server, its proxy, DNS and the firewall."
        )
    if status == 200 and b'"status": "ok"' in body:
        if url.startswith("https:") and not is_strict:
            return Check.warning(
                _ADDRESS,
                f"{url} answers, but the server does not know that it is HTTPS. Have the proxy send "
                "X-Forwarded-Proto, and name the proxy's address in firsthand serve --proxy.",
            )
        return Check.ok(_ADDRESS, f"{url} answers.")
    advice = {
        400: f"Start the server with --public-url {url}, and have the proxy pass the Host header.",
        502: "The proxy cannot reach the server. Start the server, and check the port.",
        503: "The server cannot reach its database, or the proxy cannot reach the server.",
    }.get(status, "That is not Firsthand's answer. Check where the proxy sends requests.")
    return Check.failed(_ADDRESS, f"{url}/health/ answers with status {status}. {advice}")


def mail() -> Check:
    """Connects and signs in, and sends nothing."""
    if not settings.EMAIL_HOST:
        return Check.note("Mail", "SMTP_URL is not set, so no mail is sent.")
    # The host is not shown: a password with a slash in it is read as one.
    try:
        with get_connection():
            return Check.ok("Mail", "The server in SMTP_URL accepts the connection. No mail was sent.")
    except (smtplib.SMTPAuthenticationError, UnicodeError):
        problem = "refuses the user name or password. Percent-encode any @, / or # in them"
    except (ssl.SSLError, smtplib.SMTPNotSupportedError):
        problem = "offers no encryption or sign-in that works. Use smtp:// for port 587, and smtps:// for 465"
    except OSError:
        problem = "does not answer. Check its host and port, and the firewall"
    return Check.failed("Mail", f"The server in SMTP_URL {problem}.")
