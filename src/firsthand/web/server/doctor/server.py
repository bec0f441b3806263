"""The data folder and the settings, and then the database. Models can be imported only after `setup`."""

import os
import stat
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from firsthand.doctor import Check, machine
from firsthand.errors import BadInput, FirsthandError
from firsthand.web.server import address
from firsthand.web.server.doctor import reaching
from firsthand.web.server.folder import DataFolder
from firsthand.web.server.setup import KEY_VARIABLE, key_in_environment, known_key, mail_settings, setup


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
        folder = DataFolder.at(path)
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
            yield from _with_django(DataFolder.at(Path(empty)), "http://127.0.0.1", wanted)
        return
    folder = wanted.folder
    yield from _folder(folder)
    yield machine.disk(folder.path, folder.database.stat().st_size if folder.database.exists() else 0)
    yield machine.open_files(wanted.people)
    try:
        last = address.check_public_url(folder.address.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        last = ""
    yield from reaching.public_address(last, wanted.public_url, wanted.timeout)
    yield from _with_django(folder, wanted.public_url or last or "http://127.0.0.1", wanted)


def _folder(folder: DataFolder) -> Iterator[Check]:
    subject = "Data folder"
    present = [
        path for path in (folder.path, folder.key_file, folder.database, folder.erasures) if path.exists()
    ]
    if closed := [
        path for path in present if not os.access(path, os.R_OK | os.W_OK) and path != folder.key_file
    ]:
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
            advice = (
                f"Put your copy at {folder.key_file}"
                if wanted.folder
                else f"Add --data, or set {KEY_VARIABLE}"
            )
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
    from firsthand.web.server.doctor import database, studies

    if wanted.folder:
        if public_url.startswith("https:"):
            yield from _deployment()
        yield reaching.mail()
        yield studies.crisis_screen()
    models = yield from database.checks(folder)
    if wanted.folder and wanted.study_models:
        yield from studies.model_checks(models, wanted.timeout)


def _deployment() -> Iterator[Check]:
    from django.core.checks import WARNING, run_checks

    found = run_checks(include_deployment_checks=True)
    problems = [each for each in found if each.is_serious(WARNING) and not each.is_silenced()]
    for problem in problems:
        yield Check.failed("Settings", f"{problem.id}: {problem.msg}")
    if not problems:
        yield Check.ok("Settings", "Django's deployment checks pass.")
