"""Processes that do the work of the busiest lanes, since one Python process can use only one core.

The front process keeps every connection, the queues and the model calls. It hands an assistant one job at a
time, and the chat's run at a lower priority, so a full room cannot slow pause and stop. Where there is no
assistant, the job runs on a thread of the front.
"""

import asyncio
import logging
import os
import pickle
import signal
import socket
import struct
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, BinaryIO, NoReturn, TypeVar

from asgiref.sync import sync_to_async
from django.db import connection, connections

from firsthand.web.core import lanes

logger = logging.getLogger(__name__)
T = TypeVar("T")
_LENGTH = struct.Struct("!I")
# The board shows alerts, so it gives way to nothing.
_NICENESS = {"chat": 5}
_MOST_UNASKED = 8
_Link = tuple[asyncio.StreamReader, asyncio.StreamWriter]


@dataclass
class _Team:
    # None stands for an assistant who has yet to be forked.
    idle: list[_Link | None]
    niceness: int
    turns: asyncio.Semaphore = field(init=False)

    def __post_init__(self) -> None:
        self.turns = asyncio.Semaphore(len(self.idle))


_teams: dict[str, _Team] = {}
# The front's way to the process that forks assistants, and an assistant's way to the front.
_forker: socket.socket | None = None
_front: BinaryIO | None = None


def how_many(wanted: int | None = None) -> int:
    """For the chat. SQLite has one writer at a time, and only Linux can fork with libpq loaded."""
    if connection.vendor != "postgresql" or sys.platform != "linux":
        return 0
    # One more than there are cores, since each waits for PostgreSQL part of the time.
    return min(len(os.sched_getaffinity(0)) + 1, _MOST_UNASKED) if wanted is None else wanted


def start(sizes: Mapping[str, int]) -> None:
    """Call this before any thread starts. A process with threads cannot fork safely, so a copy is kept."""
    global _forker
    connections.close_all()
    _forker, requests = socket.socketpair()
    if os.fork() == 0:
        _fork_on_request(requests)
    requests.close()
    _teams.update({lane: _Team([None] * size, _NICENESS.get(lane, 0)) for lane, size in sizes.items()})


def is_full(lane: str) -> bool:
    return _teams[lane].turns.locked() if lane in _teams else lanes.is_full(lane)


async def run(lane: str, job: Callable[..., T], *arguments: Any) -> T:
    """The job, its arguments and its result are pickled. It must be safe to repeat after a failure."""
    if team := _teams.get(lane):
        try:
            # An assistant who has begun must be heard out, or the next job would get this one's result.
            is_done, result = await asyncio.shield(_hand_over(team, _packed((job, arguments))))
        except (OSError, EOFError):
            logger.warning("An assistant process ended. The server does its job, and starts another.")
        else:
            if is_done:
                return result  # type: ignore[no-any-return]
    return await sync_to_async(job)(*arguments)


def ask_front(question: Callable[..., T], *arguments: Any) -> T:
    """For what only the front knows. `question` must not block."""
    if _front is None:
        return question(*arguments)
    return _exchange(_front, (question, arguments))  # type: ignore[no-any-return]


async def _hand_over(team: _Team, job: bytes) -> tuple[bool, Any]:
    async with team.turns:
        # The one who worked last has the warmest caches.
        link, kept = team.idle.pop(), None
        try:
            reader, writer = link = link or await _fork(team.niceness)
            writer.write(job)
            while True:
                (length,) = _LENGTH.unpack(await reader.readexactly(_LENGTH.size))
                head, rest = pickle.loads(await reader.readexactly(length))
                if not callable(head):
                    kept = link
                    return head, rest
                writer.write(_packed(head(*rest)))
        finally:
            team.idle.append(kept)
            if link and not kept:
                link[1].close()


async def _fork(niceness: int) -> _Link:
    assert _forker
    ours, theirs = socket.socketpair()
    with theirs:
        socket.send_fds(_forker, [bytes([niceness])], [theirs.fileno()])
    return await asyncio.open_unix_connection(sock=ours, limit=2**20)


def _fork_on_request(requests: socket.socket) -> NoReturn:
    """These processes end when their socket closes, so never before the front has finished with them."""
    try:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGCHLD):
            signal.signal(number, signal.SIG_IGN)
        # The port and the data folder's lock must be free as soon as the front has ended.
        os.closerange(3, requests.fileno())
        os.closerange(requests.fileno() + 1, os.sysconf("SC_OPEN_MAX"))
        while (request := socket.recv_fds(requests, 1, 1))[0]:
            [niceness], [link], *_ = request
            if os.fork() == 0:
                requests.close()
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                os.nice(niceness)
                _work(socket.socket(fileno=link))
                break
            os.close(link)
    except Exception:
        logger.exception("An assistant process failed.")
    finally:
        os._exit(0)


def _work(link: socket.socket) -> None:
    global _front
    _front = link.makefile("rwb")  # type: ignore[assignment]
    assert _front
    with suppress(OSError, EOFError):
        job, arguments = _received(_front)
        while True:
            job, arguments = _exchange(_front, _outcome(job, arguments))


def _outcome(job: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[bool, Any]:
    try:
        return True, lanes.with_connection(job, *arguments)
    except Exception:
        # A traceback does not survive pickling. The front repeats the job, and meets the error itself.
        return False, None


def _exchange(link: BinaryIO, message: Any) -> Any:
    link.write(_packed(message))
    link.flush()
    return _received(link)


def _received(link: BinaryIO) -> Any:
    if len(head := link.read(_LENGTH.size)) < _LENGTH.size:
        raise EOFError
    return pickle.loads(link.read(*_LENGTH.unpack(head)))


def _packed(message: Any) -> bytes:
    data = pickle.dumps(message)
    return _LENGTH.pack(len(data)) + data
