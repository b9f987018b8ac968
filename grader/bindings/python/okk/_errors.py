"""What can go wrong, by whose fault it is."""

from __future__ import annotations

import re
from typing import Any

from ._results import Result

# A compiler's first error, or the start of a message about a run.
_PLACE = re.compile(r"^([^:\n]+):(\d+)(?::\d+: (?:fatal )?error|: |, called from )", re.MULTILINE)


class UsageError(ValueError):
    """The caller asked for something impossible, such as a file that does not exist."""


class HostError(RuntimeError):
    """The machine or the grader is at fault. It says nothing about the kernel."""


class KernelWarning(UserWarning):
    """The kernel ran, but something in it deserves a look."""


class KernelError(Exception):
    """The kernel did not compile, or made a mistake when it ran."""

    def __init__(self, text: str, result: Result) -> None:
        super().__init__(text)
        self.result = result
        self.verdict = result.verdict
        self.message = result.message
        place = _PLACE.search(result.message)
        #: Both are None if no one line is at fault.
        self.file = place[1] if place else None
        self.line = int(place[2]) if place else None

    def __reduce__(self) -> tuple[Any, ...]:
        return KernelError, (str(self), self.result), self.__dict__


def failure(result: Result, text: str) -> Exception:
    if result.verdict == "judge_error":
        return HostError(text)
    return KernelError(f"{result.verdict}\n{text}", result)
