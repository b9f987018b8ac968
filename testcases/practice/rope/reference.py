import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]

ROUNDING = 2.0**-24


def solve(
    x: Floats, start: NDArray[np.int32], table: Floats, tokens: int
) -> dict[str, tuple[Doubles, Doubles]]:
    rows = table[start[:, None] + np.arange(tokens)].astype(np.float64)
    cos, sin = np.split(rows[:, :, None, :], 2, axis=-1)
    a, b = np.split(x, 2, axis=-1)
    straight = np.concatenate([a * cos, b * cos], axis=-1)
    crossed = np.concatenate([-b * sin, a * sin], axis=-1)
    # The products may cancel, so the error follows their sizes and not the result's. Each is
    # rounded, and so is their sum. Twice that leaves room for another form of the rotation.
    return {"x": (straight + crossed, 4 * ROUNDING * (np.abs(straight) + np.abs(crossed)))}
