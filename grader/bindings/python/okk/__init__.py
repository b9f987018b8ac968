"""Runs, grades and profiles TPU kernels on a simulated chip.

    kernel = okk.compile("k.c")
    result = kernel.run("scale_rows", 8, 0.5, okk.out(y), x)
    okk.grade("mine.c", cases=[4, 10])

The manual is docs/engineer/python.md.
"""

from pathlib import Path

from . import _library
from ._arguments import Argument, inout, out, workspace
from ._buffer import Buffer, empty, to_device
from ._errors import HostError, KernelError, KernelWarning, UsageError
from ._grading import grade, profile
from ._kernel import Kernel, compile
from ._results import Dump, Profile, Result
from ._source import Source

_about = _library.call("okk_about", {})
__version__: str = _about["version"]
#: Holds the shipped `solutions` and `testcases`, and the kernels' headers in `okk_api`.
DATA_DIR = Path(_about["data_dir"])

__all__ = [
    "DATA_DIR",
    "Argument",
    "Buffer",
    "Dump",
    "HostError",
    "Kernel",
    "KernelError",
    "KernelWarning",
    "Profile",
    "Result",
    "Source",
    "UsageError",
    "compile",
    "empty",
    "grade",
    "inout",
    "out",
    "profile",
    "to_device",
    "workspace",
]

# Tracebacks and pickles then use the public names.
for _class in (Buffer, Dump, HostError, Kernel, KernelError, Profile, Result, Source, UsageError):
    _class.__module__ = __name__
