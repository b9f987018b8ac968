import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]

ROUNDING = 2.0**-24


def solve(gate: Floats, up: Floats) -> dict[str, tuple[Doubles, Doubles]]:
    wide = gate.astype(np.float64)
    output = wide / (1 + np.exp(-wide)) * up
    # Nothing cancels, so relative errors add up: 16 roundings for an exponential, which magnifies
    # one rounding of its argument up to 8 times, 8 for the chip's reciprocal, and 3 for the rest.
    return {"output": (output, 27 * ROUNDING * np.abs(output))}
