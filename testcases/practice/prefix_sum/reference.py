import numpy as np
import okk_reference
from numpy.typing import NDArray

Doubles = NDArray[np.float64]


def solve(input: NDArray[np.float32], columns: int) -> dict[str, tuple[Doubles, Doubles]]:
    wide = input.astype(np.float64)
    sums, squares = np.cumsum(wide, axis=1), np.cumsum(wide * wide, axis=1)
    # Output c is a sum of c + 1 terms, which a kernel may add in any order.
    return {"output": (sums, okk_reference.sum_bound(sums, squares, np.arange(1, columns + 1)))}
