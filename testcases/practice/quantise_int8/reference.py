import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.float64]

# A quotient that is not clamped is below 256, and dividing and adding cost it up to 10 roundings.
NEAR_TIE = 256 * 10 * 2.0**-24


def solve(
    input: NDArray[np.float32], scale: float, zero_point: int
) -> dict[str, tuple[Doubles, Doubles]]:
    steps = np.clip(input.astype(np.float64) / scale + zero_point, -128, 127)
    low, high = np.rint(steps - NEAR_TIE), np.rint(steps + NEAR_TIE)
    # The two differ only near a tie, and then either is right.
    return {"output": ((low + high) / 2, (high - low) / 2)}
