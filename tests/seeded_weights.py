"""Stand-ins for a model's weights, the same on every machine and with every version of NumPy."""

import math
import zlib

import numpy as np


def seeded_tensor(name, shape, dtype):
    """Scaled so that a signal neither dies nor saturates on its way through the layers."""
    levels = np.random.RandomState(zlib.crc32(name.encode())).randint(-127, 128, shape, np.int8)
    if name.endswith(("deviation", "strictness")):
        return (0.7 + levels / 500).astype(dtype)
    inputs = shape[-2] if name.endswith("axes") else math.prod(shape[1:] or shape)
    gain = 1.2 if len(shape) > 1 else 0.3
    return (levels * np.float32(gain / 73.6 / inputs**0.5)).astype(dtype)


def seeded_weights(tensors):
    """`tensors` has a type and a shape for each name, as in "float16 64 3 3 3"."""
    weights = {}
    for name, layout in tensors.items():
        dtype, *shape = layout.split()
        weights[name] = seeded_tensor(name, tuple(map(int, shape)), dtype)
    return weights
