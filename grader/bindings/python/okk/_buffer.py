"""Arrays that stay on the device between launches."""

from __future__ import annotations

import ctypes
import math
import operator
import weakref
from typing import Any, Sequence, Union

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _library
from ._errors import UsageError

Shape = Union[int, Sequence[int]]

_TYPES = ("float32", "float16", "int8", "uint8", "int16", "uint16", "int32", "uint32")
_NATIVE_TYPES = {np.dtype(name) for name in _TYPES}


def device_type(dtype: DTypeLike) -> np.dtype[Any]:
    """The type in the device's byte order. Another type is refused, and not converted."""
    native = np.dtype(dtype).newbyteorder("=")
    if native not in _NATIVE_TYPES:
        raise TypeError(
            f"the device has no {native}; convert the array with astype, to one of "
            + ", ".join(_TYPES)
        )
    return native


def _sides(shape: Shape) -> tuple[int, ...]:
    sides = tuple(operator.index(side) for side in np.atleast_1d(shape))
    if any(side < 1 for side in sides) or math.prod(sides) >= 2**40:
        raise UsageError(f"the device cannot hold an array of the shape {sides}")
    return sides


def _pointer(array: NDArray[Any]) -> ctypes.c_void_p:
    return array.ctypes.data_as(ctypes.c_void_p)  # It keeps the array alive.


class Buffer:
    """An array in a device's global memory, from `to_device` or `empty`.

    Its memory is freed when it is collected, or by `free`. It pickles as a copy.
    """

    def __init__(
        self, shape: Shape, dtype: DTypeLike, device: str, contents: ArrayLike | None = None
    ) -> None:
        self.shape = _sides(shape)
        self.dtype = device_type(dtype)
        self.device = device.lower()
        self.nbytes = math.prod(self.shape) * self.dtype.itemsize
        data = None if contents is None else _pointer(self._fitted(contents))
        reply = _library.call("okk_allocate", {"device": self.device, "bytes": self.nbytes}, data)
        self._place = {"device": self.device, "address": reply["address"]}
        self._free = weakref.finalize(self, _library.call, "okk_free", self._place)
        self._free.atexit = False

    @property
    def address(self) -> int:
        """Where it lies in global memory."""
        return int(self._checked_place()["address"])

    def numpy(self) -> NDArray[Any]:
        """A copy on the host. An element that was never written has all bits set."""
        return self._read()[0]

    def write(self, values: ArrayLike) -> None:
        """Replaces the contents, as numpy.copyto does."""
        _library.call("okk_write", self._checked_place(), _pointer(self._fitted(values)))

    def free(self) -> None:
        self._free()

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a buffer is on the device, so an array of it is a copy")
        return np.asarray(self.numpy(), dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        array, written = self._read()
        return Buffer, (self.shape, self.dtype, self.device, array if written else None)

    def __repr__(self) -> str:
        return f"Buffer(shape={self.shape}, dtype={self.dtype}, device={self.device!r})"

    def _fitted(self, values: ArrayLike) -> NDArray[Any]:
        broadcast = np.broadcast_to(values, self.shape)
        return broadcast.astype(self.dtype, order="C", casting="same_kind", copy=False)

    def _read(self) -> tuple[NDArray[Any], bool]:
        array = np.empty(self.shape, self.dtype)
        return array, _library.call("okk_read", self._checked_place(), _pointer(array))["written"]

    def _checked_place(self) -> _library.Json:
        if not self._free.alive:
            raise UsageError("this buffer has been freed")
        return self._place


def to_device(array: ArrayLike, device: str = "bm1684") -> Buffer:
    """A buffer that holds a copy of the array."""
    contents = np.asarray(array)
    return Buffer(contents.shape, contents.dtype, device, contents)


def empty(shape: Shape, dtype: DTypeLike = np.float32, device: str = "bm1684") -> Buffer:
    """A buffer that is unwritten. A result that depends on such an element is a mistake."""
    return Buffer(shape, dtype, device)
