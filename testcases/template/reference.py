from typing import Any

import numpy as np


def solve(input: Any, scale: float) -> dict[str, Any]:
    """Takes inputs and arguments by name. Gives each output's (value, absolute tolerance)."""
    output = np.maximum(scale * input.astype(np.float64), 0)
    return {"output": (output, 1e-6 * output)}
