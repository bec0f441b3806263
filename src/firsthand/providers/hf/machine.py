"""Fit a model to this machine: device, dtype, threads and memory."""

import math
import os
import time
from pathlib import Path
from typing import Any

import torch

from firsthand.errors import BadInput

_CPU_CACHE_BYTES = 3 * 2**29
_MOST_FLOAT32_BYTES = 8 * 10**9
# Seconds of work over which the share of CPU is measured, and after which more threads are tried again.
_WINDOW_SECONDS = 1.0
_RETRY_SECONDS = 5.0


def choose_device(asked: str | None) -> Any:
    if asked is None:
        apple = "mps" if torch.backends.mps.is_available() else "cpu"
        return torch.device("cuda" if torch.cuda.is_available() else apple)
    try:
        return torch.zeros(1, device=asked).device
    except Exception as error:
        raise BadInput(f"The device {asked!r} cannot be used here. Try cpu, cuda or mps.") from error


def choose_dtype(asked: str | None, device: Any, parameters: int) -> Any:
    if asked:
        return getattr(torch, asked)
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    if device.type == "mps":
        return torch.bfloat16 if torch.backends.mps.is_macos_or_newer(14, 0) else torch.float16
    # Most processors are slower in bfloat16, but a large model's speed is bound by reading its weights.
    fits = 4 * parameters < min(_MOST_FLOAT32_BYTES, 0.5 * _memory())
    return torch.float32 if fits else torch.bfloat16


class Threads:
    """Sets torch's threads and, unless the user chose a number, gives some up while the machine is busy.

    Torch's threads spin while they wait for each other. When other programs take a core from one of them,
    the work runs many times slower than it would on fewer threads.
    """

    def __init__(self, asked: int | None, device: Any) -> None:
        stated = os.environ.get("OMP_NUM_THREADS", "").strip()
        asked = asked or (int(stated) if stated.isdecimal() else 0)
        # Torch counts the host's cores, and a container may be allowed fewer.
        self._most = asked or min(torch.get_num_threads(), usable_cores())
        self._adapts = not asked and device.type == "cpu" and self._most > 1
        self._try_all()

    def observe(self, seconds: float, cpu_seconds: float) -> None:
        """Take note of how long a piece of work took, and how much CPU the process got meanwhile."""
        self._seconds += seconds
        self._cpu_seconds += cpu_seconds
        if not self._adapts:
            return
        if self.count < self._most:
            if self._seconds > _RETRY_SECONDS:
                self._try_all()
        elif self._seconds > _WINDOW_SECONDS:
            self._fit(self._cpu_seconds / self._seconds)

    def _try_all(self) -> None:
        self._use(self._most)
        if self._adapts:
            self._fit(_cores_obtained(self._most))

    def _fit(self, cores: float) -> None:
        self._use(self._most if cores >= 0.7 * self._most else max(1, int(cores)))

    def restore(self) -> None:
        """The count is shared with whatever uses torch next."""
        self._use(self._most)

    def _use(self, count: int) -> None:
        self.count = count
        self._seconds = self._cpu_seconds = 0.0
        torch.set_num_threads(count)


def _cores_obtained(threads: int) -> float:
    """Keep every thread busy for a moment, and see how many cores' worth of time that earns."""
    numbers = torch.zeros(threads * 2**17)
    started, cpu_started = time.perf_counter(), time.process_time()
    while (seconds := time.perf_counter() - started) < 0.15:
        numbers.add_(1)
    return (time.process_time() - cpu_started) / seconds


def usable_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    quota = _numbers(cgroup / "cpu.max") or [
        *_numbers(cgroup / "cpu/cpu.cfs_quota_us"),
        *_numbers(cgroup / "cpu/cpu.cfs_period_us"),
    ]
    if len(quota) == 2 and quota[0] > 0:
        cores = min(cores, max(1, quota[0] // quota[1]))
    return cores


def cache_budget(device: Any) -> int:
    """Bytes that the attention cache of a batch may take."""
    if device.type == "cuda":
        return int(torch.cuda.mem_get_info(device)[0] * 0.4)
    return int(min(_CPU_CACHE_BYTES, _memory() / 4))


def _memory() -> float:
    limits: list[float] = [math.inf, *_numbers(Path("/sys/fs/cgroup/memory.max"))]
    if sysconf := getattr(os, "sysconf", None):
        limits.append(sysconf("SC_PAGE_SIZE") * sysconf("SC_PHYS_PAGES"))
    return min(limits)


def _numbers(path: Path) -> list[int]:
    try:
        return [int(word) for word in path.read_text(encoding="ascii").split()]
    except (OSError, ValueError):
        return []
