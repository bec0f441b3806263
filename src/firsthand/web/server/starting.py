"""From a data folder to a running server. Models can be imported only after `setup`."""

import multiprocessing
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import uvicorn
from filelock import FileLock, Timeout
from uvicorn.supervisors import Multiprocess

from firsthand.errors import BadInput
from firsthand.web.server import address
from firsthand.web.server.folder import DataFolder, writing_privately
from firsthand.web.server.joining import join
from firsthand.web.server.process import end_with_parent
from firsthand.web.server.setup import known_key, setup

# For replies that are on their way when the server is told to stop.
_GRACE_SECONDS = 25


@dataclass(frozen=True)
class Options:
    data: Path
    database_url: str
    host: str
    port: int
    public_url: str
    proxies: str
    demo: bool
    # Started by ServerProcess: the clock can be moved, and the server ends when its parent does.
    is_child: bool
    processes: int | None


def sole_use(folder: DataFolder, *, wait: float = 0) -> AbstractContextManager[object]:
    folder.create()
    try:
        return FileLock(folder.path / "server.lock", mode=0o600).acquire(timeout=wait)
    except Timeout:
        raise BadInput(f"Firsthand is already running on {folder.path}. Stop it first.") from None


def serve(options: Options, say: Callable[[str], None]) -> None:
    folder = DataFolder(options.data)
    public_url = options.public_url and address.check_public_url(options.public_url)
    with address.listen(options.host, options.port) as listener, ExitStack() as folder_lock:
        # On PostgreSQL servers may share a folder, and take turns only at starting.
        folder_lock.enter_context(sole_use(folder, wait=300 if options.database_url else 0))
        port = listener.getsockname()[1]
        public_url = public_url or address.default_public_url(options.host, port)
        is_new = known_key(folder) is None
        if folder.address.exists() and not (options.database_url or folder.database.exists()):
            raise BadInput(
                f"{folder.path} was used before, but has no database. If that was PostgreSQL, set "
                "DATABASE_URL. If it was lost, use firsthand restore. To start afresh, name a new folder."
            )
        _set_up(options, public_url)
        from django.db import connection

        from firsthand.web.fieldwork.care import screening
        from firsthand.web.server import database, locks
        from firsthand.web.server.recovery import replay
        from firsthand.web.studies import journal

        database.check_postgresql()
        # Servers that start together take turns here, so only the first migrates.
        with locks.held("starting"):
            database.prepare()
            journal.begin()
            replay.catch_up()
            links = _links(options.demo, is_shared=bool(options.database_url))
        with writing_privately(folder.address) as file:
            file.write(public_url.encode())
        lines = [f"Firsthand is at {public_url}", f"Data folder: {folder.path}"]
        if options.database_url:
            folder_lock.close()
            lines.append(f"Database: {connection.settings_dict['NAME']}, on PostgreSQL (from DATABASE_URL)")
        if is_new:
            lines.append(
                f"Keep a copy of {folder.key_file.name} somewhere safe. Without it no data can be read."
            )
        if not address.is_loopback(options.host) and public_url.startswith("http:"):
            lines.append("Warning: without HTTPS, others on this network can read what participants send.")
        # One process falls behind a room of 2,000. Two fit PostgreSQL's usual limit on connections.
        asked = 2 if options.processes is None else max(1, options.processes)
        processes = asked if options.database_url else 1
        if processes < (options.processes or 0):
            lines.append("Warning: --processes needs PostgreSQL. On SQLite the server is one process.")
        if fault := screening.fault():
            lines.append(f"Warning: no study can open, and no chat takes messages. {fault}")
        lines += links
        lines.append(f"\nListening on {options.host}:{port}. Press Ctrl+C to stop.")
        connection.close()

        config = uvicorn.Config(
            partial(_application, options, public_url),
            factory=True,
            workers=processes,
            interface="asgi3",
            lifespan="on",
            ws="none",
            log_config=None,
            access_log=False,  # Paths hold codes and tokens.
            server_header=False,
            forwarded_allow_ips=options.proxies,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=_GRACE_SECONDS,
            # A worker that is merely busy must not be killed for hung.
            timeout_worker_healthcheck=60,
        )
        if options.is_child:
            end_with_parent()
        if processes == 1:
            config.load()
            say("\n".join(lines))
            uvicorn.Server(config).run([listener])
        else:
            say("\n".join(lines))
            Multiprocess(config, sockets=[listener]).run()


def _set_up(options: Options, public_url: str) -> None:
    setup(
        options.data, database_url=options.database_url, public_url=public_url, movable_clock=options.is_child
    )


def _application(options: Options, public_url: str) -> Callable[..., object]:
    """uvicorn calls this in each worker, or in this process if there is only one."""
    if multiprocessing.parent_process():
        _set_up(options, public_url)
    from firsthand.web.server.running import Process

    return Process(_GRACE_SECONDS)


def _links(demo: bool, *, is_shared: bool) -> list[str]:
    from firsthand.web.studies.accounts.models import User
    from firsthand.web.studies.models import Role, Study
    from firsthand.web.studies.signin import links

    lines = []
    if not any(user.has_usable_password() for user in User.objects.filter(can_create_studies=True)):
        lines.append("\nOpen this link to make the first organiser's account. It works once:")
        lines.append(f"  {links.first_organiser_link(keep_earlier=is_shared)}")
    # The journal can remove an organiser whose successor's account was made after the backup.
    real = Study.objects.filter(is_demo=False, is_simulated=False, owner=None)
    for study in real.exclude(memberships__role=Role.ORGANISER):
        lines.append(f"\nThe study “{study.title}” has no organiser. This link makes one, and works once:")
        lines.append(f"  {links.invitation_link(study, Role.ORGANISER)}")
    if demo:
        from firsthand.web.server.demo import create_demo

        lines.append("\nThe demo study has a link for each role:")
        for role, link in create_demo().items():
            lines.append(f"  {role:<12} {links.absolute(link) if link.startswith('/') else link}")
    return lines


def _open_for_a_link(data: Path, database_url: str, public_url: str) -> None:
    folder = DataFolder.existing(data)
    last_url = (
        folder.address.read_text(encoding="utf-8") if folder.address.exists() else "http://127.0.0.1:8000"
    )
    join(folder, database_url=database_url, public_url=address.check_public_url(public_url or last_url))


def words_link(data: Path, database_url: str, code: str, public_url: str) -> tuple[str, str]:
    """The pseudonym of the code's holder, and their link. It is recorded on their page and in the ledger."""
    _open_for_a_link(data, database_url, public_url)
    from firsthand.web.studies.ledger.log import note_export
    from firsthand.web.studies.ledger.models import WORDS_LINK
    from firsthand.web.studies.people import find_join_code
    from firsthand.web.studies.signin import links

    found = find_join_code(code)
    person = found.participant if found else None
    if person is None or person.erased_at:
        raise BadInput("No participant has that join code. Give the code on the person's own card.")
    note_export(person.study, f"{WORDS_LINK}:{person.pseudonym}")
    return person.pseudonym, links.words_link(person)


def password_link(data: Path, database_url: str, username: str, public_url: str) -> str:
    _open_for_a_link(data, database_url, public_url)
    from firsthand.web.studies.accounts.models import User
    from firsthand.web.studies.signin import links
    from firsthand.web.studies.signin.forms import UsernameField

    people = {user.username: user for user in User.objects.order_by("username") if user.has_usable_password()}
    user = people.get(UsernameField().to_python(username))
    if user is None:
        raise BadInput(f"Nobody has the username {username!r}. Usernames: {', '.join(people) or 'none yet'}.")
    return links.password_link(user)
