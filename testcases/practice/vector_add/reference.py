import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def solve(left: Floats, right: Floats) -> dict[str, Floats]:
    # One fp32 addition has one right result, so there is no tolerance.
    return {"output": left + right}
