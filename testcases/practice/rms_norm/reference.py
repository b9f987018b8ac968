import numpy as np
import okk_reference
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]

ROUNDING = 2.0**-24


def prepare(input: Floats, rows: int) -> dict[str, Floats]:
    """Shrinks some rows so far that epsilon matters."""
    return {"input": np.ldexp(input, -(np.arange(rows, dtype=np.int32) % 12)[:, None])}


def solve(
    input: Floats, weight: Floats, columns: int, epsilon: float
) -> dict[str, tuple[Doubles, Doubles]]:
    wide = input.astype(np.float64)
    squares, squares_error = okk_reference.sum(wide * wide)
    mean = squares / columns + epsilon
    inverse = 1 / np.sqrt(mean)
    output = wide * inverse[:, None] * weight
    # The root halves the sum's relative error. The mean and the root add up to 10 roundings, and
    # the output's products 2.
    relative = squares_error / columns / mean / 2 + 10 * ROUNDING
    return {
        "output": (output, np.abs(output) * (relative[:, None] + 2 * ROUNDING)),
        "inverse_rms": (inverse, inverse * relative),
    }
