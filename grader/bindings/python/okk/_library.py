"""The C library, which grader/bindings/c/c_api.h describes.

ctypes works with every version of Python, and releases the interpreter's lock during a call.
"""

from __future__ import annotations

import ctypes
import json
import os
from typing import Any

from ._errors import HostError, UsageError, failure
from ._results import Result

Json = dict[str, Any]

try:
    _library = ctypes.CDLL(os.path.join(os.path.dirname(__file__), "lib", "libokk.so"))
except OSError as error:
    raise ImportError(
        f"{error}. Install the Debian packages that the summary of 'pip show okk' lists."
    ) from None

_ERRORS = {"usage": UsageError, "memory": MemoryError, "host": HostError}


def call(name: str, request: Json, *pointers: object) -> Json:
    """Each pointer is an object of ctypes, or None."""
    function = getattr(_library, name)
    function.restype = ctypes.c_void_p
    text = function(json.dumps(request).encode(), *pointers)
    if not text:
        raise MemoryError
    try:
        reply: Json = json.loads(ctypes.string_at(text))
    finally:
        _library.okk_release_reply(ctypes.c_void_p(text))
    if reply.get("error") == "kernel":
        raise failure(Result(reply["result"]), reply["text"])
    if "error" in reply:
        raise _ERRORS[reply["error"]](reply["message"])
    return reply


def release_module(module: ctypes.c_void_p) -> None:
    _library.okk_release_module(module)
