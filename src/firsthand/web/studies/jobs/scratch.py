"""Private folders for plain copies of what is stored encrypted. A killed process's are removed by others."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = "firsthand-scratch-"
_LOCK = ".in-use"


@contextmanager
def folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as name:
        inside = Path(name, "files")
        with FileLock(Path(name, _LOCK), thread_local=False):
            inside.mkdir()
            yield inside


def remove_abandoned() -> None:
    for path in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        # A lock that is held raises Timeout, which is an OSError, as does another user's folder.
        with suppress(OSError):
            is_ready = not path.is_symlink() and time.time() - (path / "files").stat().st_mtime > 1
            if is_ready:
                with FileLock(path / _LOCK, timeout=0):
                    shutil.rmtree(path / "files")
                shutil.rmtree(path)
