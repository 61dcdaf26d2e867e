"""Loads the small face models, one thread each, once in each worker process."""

import tempfile
import zipfile
from functools import cache
from pathlib import Path
from typing import Any


@cache
def face_network(path: Path, member: str = "", exact: bool = False) -> Any:
    """`member` names a model inside an archive. Unless `exact`, a processor that has bfloat16 uses it."""
    import openvino

    settings = {"INFERENCE_NUM_THREADS": 1, "ENABLE_CPU_PINNING": False, "CPU_RUNTIME_CACHE_CAPACITY": 500}
    precision = {"INFERENCE_PRECISION_HINT": "f32"} if exact else {}
    core = openvino.Core()
    core.set_property({"ENABLE_MMAP": False})  # or Windows could not delete the unpacked file
    with tempfile.TemporaryDirectory() as unpacked:
        if member:
            with zipfile.ZipFile(path) as archive:
                path = Path(archive.extract(member, unpacked))
        return core.compile_model(path, "CPU", settings | precision).create_infer_request()
