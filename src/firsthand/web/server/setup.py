"""Configuring Django for one data folder. Call `setup` before importing any model."""

import hmac
import os
import secrets
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import django
from django.conf import settings

from firsthand.errors import BadInput, MissingExtra
from firsthand.web import settings as constant
from firsthand.web.server.folder import DataFolder, parse_key, read_key

# Holds the text of master.key, for a machine that has no data folder.
KEY_VARIABLE = "FIRSTHAND_KEY"
# FULL makes a commit survive a power cut. secure_delete overwrites what a withdrawal deletes.
_PRAGMAS = (
    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON; PRAGMA temp_store=MEMORY"
)
# Django's deployment checks that do not apply.
_SILENCED = [
    # It looks for Django's own middleware. ProtectiveHeaders sends X-Frame-Options and frame-ancestors.
    "security.W002",
    # The proxy sends HTTP to HTTPS. Here a redirect would loop behind a proxy that --proxy does not name.
    "security.W008",
    # HSTS for subdomains, and preloading it, would bind sites that are not this server's.
    "security.W005",
    "security.W021",
]


def setup(
    data: Path,
    *,
    database_url: str = "",
    public_url: str = "http://127.0.0.1:8000",
    movable_clock: bool = False,
    key: bytes | None = None,
    **overrides: Any,
) -> None:
    """Without `database_url` the database is SQLite, in the folder. This does not touch the database."""
    folder = DataFolder(data)
    folder.create()
    # A new key is written only once the database has shown that it does not belong to another.
    key = key or known_key(folder) or secrets.token_bytes(32)
    values = {name: value for name, value in vars(constant).items() if name.isupper()}
    values |= {
        "DATA_FOLDER": folder.path,
        "JOURNAL_FILE": folder.erasures,
        "MASTER_KEY": key,
        "SECRET_KEY": hmac.digest(key, b"signing", "sha256").hex(),
        "CLOCK_FILE": folder.clock if movable_clock else None,
        "DATABASES": {"default": _postgres(database_url) if database_url else _sqlite(folder)},
        **_address(public_url),
        **mail_settings(os.environ.get("SMTP_URL", ""), os.environ.get("MAIL_FROM", "")),
    }
    if database_url:
        values["INSTALLED_APPS"] = [*constant.INSTALLED_APPS, "procrastinate.contrib.django"]
        # The tasks of our apps are not Procrastinate's, and the server should start without loading them.
        values["PROCRASTINATE_AUTODISCOVER_MODULE_NAME"] = ""
    settings.configure(**(values | overrides))
    django.setup()


def known_key(folder: DataFolder) -> bytes | None:
    """The folder's master key, or else the environment's."""
    if folder.key_file.exists():
        return read_key(folder.key_file)
    return key_in_environment()


def key_in_environment() -> bytes | None:
    if not (text := os.environ.get(KEY_VARIABLE, "").strip().strip("\"'")):
        return None
    if (key := parse_key(text)) is None:
        raise BadInput(f"{KEY_VARIABLE} must hold the text of master.key, and not its path.")
    return key


def _sqlite(folder: DataFolder) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(folder.database),
        "CONN_MAX_AGE": None,
        # A deferred transaction that reads and then writes fails at once instead of waiting its turn.
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": _PRAGMAS},
    }


def _postgres(url: str) -> dict[str, Any]:
    import dj_database_url

    example = "postgres://USER:PASSWORD@HOST/NAME"
    if not url.startswith(("postgres://", "postgresql://")):
        raise BadInput(f"DATABASE_URL must look like {example}. Unset it to use SQLite.")
    if find_spec("psycopg") is None or find_spec("procrastinate") is None:
        raise MissingExtra(
            "DATABASE_URL needs the extra 'postgres': run pip install \".[postgres]\" in Firsthand's folder."
        )
    try:
        database: dict[str, Any] = dict(dj_database_url.parse(url, conn_max_age=None))
    except ValueError:
        raise BadInput(
            f"DATABASE_URL cannot be read as {example}. Percent-encode any @, / or # in the password."
        ) from None
    if not database["NAME"]:
        raise BadInput(f"DATABASE_URL names no database. It must look like {example}.")
    database["OPTIONS"] = {"connect_timeout": 10, **database.get("OPTIONS", {})}
    return database


def _address(public_url: str) -> dict[str, Any]:
    parts = urlsplit(public_url)
    host = parts.hostname or ""
    secure = parts.scheme == "https"
    # No other site under the same domain, such as a university's, can set a cookie with this prefix.
    prefix = "__Host-" if secure else ""
    return {
        "PUBLIC_URL": public_url,
        "ALLOWED_HOSTS": [f"[{host}]" if ":" in host else host, "localhost", "127.0.0.1", "[::1]"],
        "CSRF_TRUSTED_ORIGINS": [public_url],
        "SESSION_COOKIE_SECURE": secure,
        "CSRF_COOKIE_SECURE": secure,
        "SECURE_HSTS_SECONDS": 180 * 86400 if secure else 0,
        "SESSION_COOKIE_NAME": f"{prefix}sessionid",
        "CSRF_COOKIE_NAME": f"{prefix}csrftoken",
        "SILENCED_SYSTEM_CHECKS": _SILENCED,
    }


def mail_settings(url: str, sender: str) -> dict[str, Any]:
    if not url:
        return {}
    usual_ports = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        parts, port = urlsplit(""), None
    if parts.scheme not in usual_ports or not parts.hostname:
        raise BadInput("SMTP_URL must look like smtp://USER:PASSWORD@HOST:587 or smtps://USER:PASSWORD@HOST.")
    if "@" not in sender:
        raise BadInput("SMTP_URL is set, so MAIL_FROM must be the address that mail comes from.")
    return {
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": port or usual_ports[parts.scheme],
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_TLS": parts.scheme == "smtp",
        "EMAIL_USE_SSL": parts.scheme == "smtps",
        "EMAIL_TIMEOUT": 15,
        "DEFAULT_FROM_EMAIL": sender,
    }
