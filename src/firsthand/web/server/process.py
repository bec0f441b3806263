"""`firsthand serve` in a child process, for rehearsals, benchmarks and tests. This imports no Django."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from firsthand.errors import FirsthandError

_START_SECONDS = 180


class ServerProcess:
    """A server on a free loopback port, whose clock `core.clock.advance` moves.

    It never inherits DATABASE_URL or SMTP_URL: made-up people must not reach a real database or mailbox.
    """

    def __init__(
        self,
        data: Path,
        *,
        database_url: str = "",
        arguments: Sequence[str] = (),
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.data = data
        self.url = ""
        self._arguments = arguments
        self._environment = {"DATABASE_URL": database_url, "SMTP_URL": "", **(environment or {})}

    def __enter__(self) -> Self:
        self._logs = tempfile.TemporaryDirectory(prefix="firsthand-", ignore_cleanup_errors=True)
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._logs.cleanup()

    @property
    def output(self) -> str:
        """All that it has printed since it last started."""
        return Path(self._logs.name, "output").read_text(encoding="utf-8", errors="replace")

    def start(self) -> None:
        """After `stop` or `kill`, this uses the same port again."""
        port = self.url.rpartition(":")[2] or "0"
        command = [sys.executable, "-m", "firsthand", "serve", "--data", str(self.data), "--port", port]
        with Path(self._logs.name, "output").open("wb") as output:
            self.process = subprocess.Popen(
                [*command, "--child", *self._arguments],
                env={**os.environ, "PYTHONIOENCODING": "utf-8", **self._environment},
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
            )
        deadline = time.monotonic() + _START_SECONDS
        while not (ready := re.search(r"Listening on (\S+)\. Press", self.output)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise FirsthandError(f"The server did not start:\n{self.output}")
            time.sleep(0.05)
        self.url = f"http://{ready[1]}"

    def stop(self) -> None:
        if self.process.stdin and self.process.stdin.closed:
            return
        self.process.terminate()
        try:
            self.process.communicate(timeout=15)
        except subprocess.TimeoutExpired:
            self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()


def end_with_parent() -> None:
    """For a child process. Its parent writes nothing to the pipe, which closes however the parent ends."""

    def watch() -> None:
        os.read(0, 1)
        signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()
