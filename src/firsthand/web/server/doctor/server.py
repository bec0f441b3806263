"""The data folder, the public address, mail and the settings, and then the database.

Models can be imported only after `setup`.
"""

import asyncio
import os
import smtplib
import ssl
import stat
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
from django.conf import settings
from django.core.mail import get_connection

from firsthand.doctor import Check, machine
from firsthand.errors import BadInput, FirsthandError
from firsthand.web.server import address
from firsthand.web.server.address import is_loopback
from firsthand.web.server.folder import DataFolder
from firsthand.web.server.setup import KEY_VARIABLE, key_in_environment, known_key, mail_settings, setup

_ADDRESS = "Public URL"


@dataclass(frozen=True)
class CheckOptions:
    # None on a worker's machine, which has no data folder.
    folder: DataFolder | None
    database_url: str
    # Asked for its health, if given.
    public_url: str
    people: int
    study_models: bool
    timeout: float


def folder_at(path: Path) -> DataFolder:
    try:
        folder = DataFolder(path)
        # With PostgreSQL, a folder that has lost its key holds neither of the usual signs.
        return folder if folder.address.exists() else DataFolder.existing(path)
    except OSError as error:
        raise BadInput(
            f"{path} cannot be read: {error.strerror}. Run this as the server's account."
        ) from None


def checks(wanted: CheckOptions) -> Iterator[Check]:
    """Configures Django for this process, so it can run once in each."""
    if wanted.folder is None:
        with tempfile.TemporaryDirectory(prefix="firsthand-", ignore_cleanup_errors=True) as empty:
            yield from _with_django(DataFolder(Path(empty)), "http://127.0.0.1", wanted)
        return
    folder = wanted.folder
    yield from _folder(folder)
    yield machine.disk(folder.path, folder.database.stat().st_size if folder.database.exists() else 0)
    yield machine.open_files(wanted.people)
    try:
        last = address.check_public_url(folder.address.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        last = ""
    yield from public_address(last, wanted.public_url, wanted.timeout)
    yield from _with_django(folder, wanted.public_url or last or "http://127.0.0.1", wanted)


def _folder(folder: DataFolder) -> Iterator[Check]:
    subject = "Data folder"
    parts = (folder.path, folder.key_file, folder.database, folder.erasures)
    present = [path for path in parts if path.exists()]
    closed = [path for path in present if path != folder.key_file and not os.access(path, os.R_OK | os.W_OK)]
    if closed:
        yield Check.failed(subject, f"{closed[0]} cannot be written to. Run this as the server's account.")
    elif os.name == "posix" and any(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO) for path in present):
        yield Check.warning(subject, f"Other accounts have access to it. Run: chmod -R go= '{folder.path}'")
    else:
        yield Check.ok(subject, f"{folder.path}")
    if not folder.erasures.exists():
        yield Check.warning(
            subject,
            f"{folder.erasures.name} is missing, so a restore would leave every study shut. "
            "Put your newest copy there. The server adds what its database has when it starts.",
        )


def _with_django(folder: DataFolder, public_url: str, wanted: CheckOptions) -> Iterator[Check]:
    subject = "Master key"
    try:
        key = known_key(folder)
        if key is None:
            advice = f"Add --data, or set {KEY_VARIABLE}"
            if wanted.folder:
                advice = f"Put your copy at {folder.key_file}"
            raise BadInput(f"There is none, and no data can be read without it. {advice}.")
        if key_in_environment() not in (None, key):
            yield Check.warning(
                subject, f"{KEY_VARIABLE} differs from {folder.key_file}, which wins. Unset it."
            )
        subject = "Mail"
        mail_settings(os.environ.get("SMTP_URL", ""), os.environ.get("MAIL_FROM", ""))
        subject = "Database"
        setup(folder.path, database_url=wanted.database_url, public_url=public_url, key=key)
    except FirsthandError as error:
        yield Check.failed(subject, str(error))
        yield Check.note("Not checked", "The database, the workers and the studies' models.")
        return
    from firsthand.web.server.doctor import database

    if wanted.folder:
        if public_url.startswith("https:"):
            yield from _deployment()
        yield mail()
        yield database.crisis_screen()
    models = yield from database.checks(folder)
    if wanted.folder and wanted.study_models:
        yield from database.model_checks(models, wanted.timeout)


def _deployment() -> Iterator[Check]:
    from django.core.checks import WARNING, run_checks

    found = run_checks(include_deployment_checks=True)
    problems = [each for each in found if each.is_serious(WARNING) and not each.is_silenced()]
    for problem in problems:
        yield Check.failed("Settings", f"{problem.id}: {problem.msg}")
    if not problems:
        yield Check.ok("Settings", "Django's deployment checks pass.")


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
            is_strict = "Strict-Transport-Security" in response.headers
            return response.status, is_strict, await response.content.read(200)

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
