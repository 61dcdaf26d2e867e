"""Loads the small face models, one thread each, once in each worker process."""

from functools import cache
from pathlib import Path
from typing import Any


@cache
def face_network(path: Path) -> Any:
    import openvino

    settings = {"INFERENCE_NUM_THREADS": 1, "ENABLE_CPU_PINNING": False, "CPU_RUNTIME_CACHE_CAPACITY": 500}
    return openvino.Core().compile_model(path, "CPU", settings).create_infer_request()
