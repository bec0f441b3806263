"""Opening a graph on ONNX Runtime, with weights that lie outside its file."""

import ctypes
import os
import platform
import threading
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

_SHARING = threading.Lock()


def open_session(
    graph: Path, weights: dict[str, np.ndarray], *, reuse_memory: bool = False
) -> "InferenceSession":
    """Empties `weights`, which the session has copied. `reuse_memory` is faster, and keeps more memory."""
    # ONNX Runtime reports its use to its maker unless this is set before it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # With no threads of its own, a session still works in a forked process.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    if reuse_memory:
        # The pool may be made only once, and two threads can load at the same time.
        with _SHARING:
            _share_memory()
        options.add_session_config_entry("session.use_env_allocators", "1")
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(each) for each in weights.values()]
    options.add_external_initializers(list(weights), values)
    # Fused, an addition and a layer norm are several times slower than apart.
    session = onnxruntime.InferenceSession(
        graph.read_bytes(), options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )
    values.clear()
    weights.clear()
    # Loading copies the weights twice, and Linux's C library keeps that memory unless it is asked for.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
    return session


@cache
def _share_memory() -> None:
    """One pool serves every session, so that each layer works in memory that the last left in the cache."""
    import onnxruntime

    kind = onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    )
    onnxruntime.create_and_register_allocator(kind, None)
