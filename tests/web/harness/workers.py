"""Real `firsthand worker` processes."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.05)
    return result


@contextmanager
def workers(count, environment, *arguments):
    """They get the database and the key from `environment`, and no data folder."""
    command = [sys.executable, "-m", "firsthand", "worker", "--child", *arguments]
    with tempfile.TemporaryDirectory() as folder:
        processes = []
        try:
            for number in range(count):
                log = Path(folder, f"{number}.log")
                with log.open("wb") as output:
                    process = subprocess.Popen(
                        command,
                        env={**os.environ, **environment, "TMPDIR": folder},
                        cwd=folder,
                        stdin=subprocess.PIPE,
                        stdout=output,
                        stderr=output,
                    )
                process.output = log.read_text
                processes.append(process)
            for process in processes:
                wait_until(lambda p=process: "Working for" in p.output() or p.poll() is not None)
                assert process.poll() is None, process.output()
            yield processes
        finally:
            for process in processes:
                process.terminate()
            for process in processes:
                try:
                    process.communicate(timeout=30)
                except subprocess.TimeoutExpired:
                    process.kill()
                    process.communicate()
                print(process.output(), end="")
