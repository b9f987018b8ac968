from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def solve(input: Floats, kernel: int, stride: int, pad: int) -> dict[str, Floats]:
    padded = np.pad(input, [(0, 0), (0, 0), (pad, pad), (pad, pad)], constant_values=-np.inf)
    axes: Any = (2, 3)  # NumPy 1.24 declares that it takes only one.
    windows = sliding_window_view(padded, (kernel, kernel), axes)[:, :, ::stride, ::stride]
    output = windows[..., 0, 0].copy()
    for y, x in np.ndindex(kernel, kernel):
        np.maximum(output, windows[..., y, x], out=output)
    # A maximum is one of the inputs, so there is no tolerance.
    return {"output": output}
