import numpy as np
import okk_reference
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]

ROUNDING = 2.0**-24


def prepare(query: Floats, key: Floats, keys: int) -> dict[str, Floats]:
    """Random scores are all near zero. Some queries now meet a key head-on, for the largest."""
    query, key = query.copy(), key.copy()
    key[:, :, 1::8] = np.sign(key[:, :, 1::8])
    sharp = query[:, 3::4]
    targets = np.resize(np.arange(1, keys, 8), sharp.shape[1])
    sharp[:] = key[:, :, targets].transpose(0, 2, 1) * np.sign(sharp[:, :, :1])
    return {"query": query, "key": key}


def solve(
    query: Floats, key: Floats, value: Floats, head_size: int
) -> dict[str, tuple[Doubles, Doubles]]:
    largest = np.sqrt(head_size)
    scores, score_errors = okk_reference.matmul(query.astype(np.float64) / largest, key)
    weights = np.exp(scores)
    totals, total_errors = okk_reference.sum(weights)
    weights /= totals[..., None]
    output, output_errors = okk_reference.matmul(weights, value)
    # A score's error is its weight's relative error, and the exponential adds a few roundings of
    # the largest score. The weights' errors are independent, so they add up as squares. Each moves
    # the output by its share of value - output, which is at most 1 + |output|.
    weight_errors = weights * (score_errors + (4 * largest + 8) * ROUNDING)
    moved = np.linalg.norm(weight_errors, axis=-1, keepdims=True) * (1 + np.abs(output))
    divided = np.abs(output) * (total_errors / totals + 10 * ROUNDING)[..., None]
    return {"output": (output, output_errors + moved + divided)}
