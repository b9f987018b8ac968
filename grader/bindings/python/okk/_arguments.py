"""From Python's values to the fields of a kernel's packed struct."""

from __future__ import annotations

import ctypes
import struct
from dataclasses import dataclass
from typing import Any, Sequence, Union

import numpy as np
from numpy.typing import NDArray

from . import _library
from ._buffer import Buffer, device_type
from ._errors import UsageError

Tensor = Union[NDArray[Any], Buffer]


@dataclass(frozen=True, eq=False)
class Marked:
    """An array or a buffer, and what the kernel may do with it."""

    role: str
    tensor: Tensor


Argument = Union[int, float, np.generic, bytes, ctypes.Structure, Tensor, Marked]


def out(tensor: Tensor) -> Marked:
    """Marks an array that the kernel fills. The kernel does not see what it held."""
    return Marked("out", tensor)


def inout(tensor: Tensor) -> Marked:
    """Marks an array that the kernel updates in place."""
    return Marked("inout", tensor)


def workspace(tensor: Tensor | int) -> Marked:
    """Marks scratch memory, which may end up holding anything. A number is its size in bytes."""
    if isinstance(tensor, (int, np.integer)):
        return Marked("workspace", np.empty(tensor, np.uint8))
    return Marked("workspace", tensor)


class Fields:
    """The arguments of one launch, as okk_launch takes them. It keeps their memory alive."""

    def __init__(self, arguments: Sequence[Argument], device: str) -> None:
        self.json: list[_library.Json] = []
        self.pointers = (ctypes.c_void_p * len(arguments))()
        self._device = device
        self._memory: list[NDArray[Any]] = []
        self._outputs: list[tuple[NDArray[Any], NDArray[Any]]] = []
        for argument in arguments:
            try:
                self.json.append(self._add(argument))
            except (TypeError, UsageError) as error:
                raise type(error)(f"argument {len(self.json) + 1}: {error}") from None

    def outputs(self) -> tuple[NDArray[Any], ...]:
        """The caller's arrays, after filling those that the kernel had a copy of."""
        for array, filled in self._outputs:
            if filled is not array:
                array[...] = filled
        return tuple(array for array, _ in self._outputs)

    def _add(self, argument: Argument) -> _library.Json:
        if isinstance(argument, np.ndarray):
            return self._add_array("in", argument)
        if isinstance(argument, Buffer):
            return self._add_buffer("inout", argument)
        if not isinstance(argument, Marked):
            packed = _packed(argument)
            self._point_to(np.frombuffer(packed, np.uint8))
            return {"bytes": len(packed)}
        if isinstance(argument.tensor, Buffer):
            return self._add_buffer(argument.role, argument.tensor)
        if isinstance(argument.tensor, np.ndarray):
            return self._add_array(argument.role, argument.tensor)
        raise TypeError(f"okk.{argument.role} takes a NumPy array or an okk.Buffer")

    def _add_array(self, role: str, array: NDArray[Any]) -> _library.Json:
        dtype = device_type(array.dtype)
        if role != "workspace":
            is_dense = array.flags.c_contiguous and array.dtype.isnative
            self._point_to(array if is_dense else np.array(array, dtype, order="C"))
        if role in ("out", "inout"):
            if not array.flags.writeable:
                raise UsageError("the array to fill is read-only")
            self._outputs.append((array, self._memory[-1]))
        return {"role": role, "kind": dtype.kind, "itemsize": dtype.itemsize, "shape": array.shape}

    def _add_buffer(self, role: str, buffer: Buffer) -> _library.Json:
        if buffer.device != self._device:
            raise UsageError(f"the buffer is on {buffer.device}, and the kernel on {self._device}")
        return {"role": role, "address": buffer.address}

    def _point_to(self, memory: NDArray[Any]) -> None:
        self._memory.append(memory)
        self.pointers[len(self.json)] = memory.ctypes.data


def _packed(value: object) -> bytes:
    # NumPy's come first, because its float64 is a float too.
    if isinstance(value, np.generic) and value.dtype.kind in "biufV":
        return value.tobytes()
    if isinstance(value, (bytes, ctypes.Structure)):
        return bytes(value)
    if not isinstance(value, (int, float)):
        raise TypeError(
            f"a {type(value).__name__} is no field; pass a number, bytes, a NumPy array or a buffer"
        )
    try:
        return struct.pack("<i" if isinstance(value, int) else "<f", value)
    except (struct.error, OverflowError):
        raise UsageError(
            f"{value} does not fit in {'an int32' if isinstance(value, int) else 'a float32'}; "
            "name the field's type, as in numpy.uint32(x), numpy.int64(x) or numpy.float64(x)"
        ) from None


def hint(message: str, arguments: Sequence[Argument]) -> str:
    """A line to add where the call, and not the kernel, may have caused a mistake."""
    if "write to an input" in message:
        return "\nA kernel may write only to its buffers, and to okk.out(x) and okk.inout(x)."
    if "units of simulated work" in message:
        return "\nIf the kernel does end, max_work= allows it more."
    # NumPy's arithmetic makes 64-bit numbers unasked, and each shifts the fields after it.
    for number, value in enumerate(arguments, 1):
        if isinstance(value, np.generic) and value.dtype in (np.int64, np.float64):
            return (
                f"\nArgument {number} is a numpy.{value.dtype}, so its field has 8 bytes. "
                "If the kernel expects 4, pass int(x) or float(x)."
            )
    return ""
