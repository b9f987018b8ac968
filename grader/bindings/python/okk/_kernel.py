"""Compiling a kernel, and running it on the caller's own data."""

from __future__ import annotations

import ctypes
import functools
import json
import warnings
import weakref
from typing import Any, Sequence

from . import _library
from ._arguments import Argument, Fields, hint
from ._errors import KernelWarning, UsageError, failure
from ._results import Profile, Result, dump_of
from ._source import Defines, FilePath, Source, definitions, source_json


class _Module:
    """A compiled program in the C library."""

    def __init__(self, recipe: str) -> None:
        self.handle = ctypes.c_void_p()
        reply = _library.call("okk_compile", json.loads(recipe), ctypes.byref(self.handle))
        weakref.finalize(self, _library.release_module, self.handle).atexit = False
        self.device: str = reply["device"]
        self.entries: tuple[str, ...] = tuple(reply["entries"])


# A worker is often sent the same kernel with each task.
_received_module = functools.lru_cache(maxsize=32)(_Module)


class Kernel:
    """A compiled source file, from `compile`. Any number of threads may run it at once.

    It pickles as its source, which the receiver compiles at the first use.
    """

    def __init__(self, source: Source, defines: Defines | None, device: str | None) -> None:
        self.name = source.name
        self._recipe = json.dumps(
            {"source": source_json(source), "defines": definitions(defines), "device": device}
        )
        self._compiled: _Module | None = _Module(self._recipe)

    @property
    def device(self) -> str:
        return self._module().device

    @property
    def entries(self) -> tuple[str, ...]:
        """The functions that the file registers."""
        return self._module().entries

    def run(
        self, entry: str, *arguments: Argument, rules: str = "strict", max_work: int | None = None
    ) -> Result:
        """Launches a function, with one argument for each field of its packed struct.

        An int is an int32 and a float a float32. NumPy's scalars keep their types. An array or a
        buffer is a 64-bit address, and an array is read-only unless `out` or `inout` marks it.
        A mistake raises KernelError, and then no array has changed. `max_work` is the work
        that the launch may cause, in millions of units.
        """
        return self._launch(entry, arguments, str(rules), max_work, False)[0]

    def profile(
        self, entry: str, *arguments: Argument, rules: str = "strict", max_work: int | None = None
    ) -> Profile:
        """Runs the function as `run` does, and explains its cycles."""
        result, reply = self._launch(entry, arguments, str(rules), max_work, True)
        return Profile(result, **reply["profile"])

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_compiled": None}

    def __repr__(self) -> str:
        return f"Kernel({self.name!r})"

    def _module(self) -> _Module:
        if self._compiled is None:
            self._compiled = _received_module(self._recipe)
        return self._compiled

    def _launch(
        self, entry: str, arguments: Sequence[Argument], rules: str, work: int | None, profile: bool
    ) -> tuple[Result, _library.Json]:
        if not isinstance(entry, str):
            raise TypeError(f"the function's name comes first: one of {', '.join(self.entries)}")
        if work is not None and not 1 <= work <= 10**9:
            raise UsageError(f"max_work counts millions, from 1 to 10**9, and cannot be {work}")
        module = self._module()
        fields = Fields(arguments, module.device)
        request = {"entry": entry, "arguments": fields.json, "rules": rules, "profile": profile}
        request["allowance"] = None if work is None else int(work * 10**6)
        reply = _library.call("okk_launch", request, module.handle, fields.pointers)
        result = Result(reply["result"], rules=rules, dumps=tuple(map(dump_of, reply["dumps"])))
        if not result.passed:
            raise failure(result, reply["text"] + hint(result.message, arguments))
        result.outputs = fields.outputs()
        for warning in reply["warnings"]:
            warnings.warn(warning, KernelWarning, stacklevel=3)
        return result, reply


def compile(
    source: FilePath | Source, *, defines: Defines | None = None, device: str | None = None
) -> Kernel:
    """Compiles a C file, or a Source. Raises KernelError if it does not compile.

    Without a device, it is the first one whose headers the source includes.
    """
    text = source if isinstance(source, Source) else Source.read(source, defines)
    return Kernel(text, defines, device)
