"""Helpers for a problem's reference.py: sums of products, with the strict bound as their tolerance.

Each returns (value, tolerance), as solve() does for an output. See docs/contestant/rules.md.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

_ROUNDING = 2.0**-24
_MOST_SPARSE_TERMS = 256

# The grader sets this for an input set in which nearly all terms are zero.
sparse = False


def sum_bound(sums: Array, squares: Array, terms: ArrayLike) -> Array:
    """How far an fp32 sum may lie from the exact one, in any order of summation.

    `squares` holds the sum of the squares of each sum's terms.
    """
    count: Any = np.minimum(terms, _MOST_SPARSE_TERMS) if sparse else terms
    # Terms of one sign do not cancel, so the partial sums, and their errors, grow past the norm.
    size = np.maximum(12 * np.sqrt(squares), 3 * np.abs(sums))
    bound: Array = size * (_ROUNDING * np.sqrt(count))
    return bound


def sum(terms: ArrayLike, axis: int | tuple[int, ...] = -1) -> tuple[Array, Array]:
    """As numpy.sum."""
    wide = np.asarray(terms, np.float64)
    sums = wide.sum(axis)
    return sums, sum_bound(sums, np.square(wide).sum(axis), wide.size // sums.size)


def matmul(left: ArrayLike, right: ArrayLike) -> tuple[Array, Array]:
    """As numpy.matmul."""
    a, b = np.asarray(left, np.float64), np.asarray(right, np.float64)
    sums = a @ b
    return sums, sum_bound(sums, np.square(a) @ np.square(b), a.shape[-1])


def einsum(subscripts: str, *factors: ArrayLike) -> tuple[Array, Array]:
    """As numpy.einsum, for subscripts that have -> and name every axis."""
    if "->" not in subscripts or "." in subscripts:
        raise ValueError("the subscripts must name every axis, and the result's after ->")
    wide = [np.asarray(factor, np.float64) for factor in factors]
    operands, result = subscripts.replace(" ", "").split("->")
    sides = {
        axis: side
        for axes, factor in zip(operands.split(","), wide)
        for axis, side in zip(axes, factor.shape)
        if axis not in result and side > 1
    }
    sums = np.einsum(subscripts, *wide, optimize=True)
    squares = np.einsum(subscripts, *map(np.square, wide), optimize=True)
    return sums, sum_bound(sums, squares, np.prod(list(sides.values())))
