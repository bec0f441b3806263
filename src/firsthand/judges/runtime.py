"""Opening a graph on ONNX Runtime, with weights that lie outside its file."""

import ctypes
import os
import platform
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from onnxruntime import InferenceSession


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
    options.enable_cpu_mem_arena, options.enable_mem_pattern = reuse_memory, False
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(each) for each in weights.values()]
    options.add_external_initializers(list(weights), values)
    session = onnxruntime.InferenceSession(graph.read_bytes(), options, ["CPUExecutionProvider"])
    values.clear()
    weights.clear()
    # Loading copies the weights twice, and Linux's C library keeps that memory unless it is asked for.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
    return session
