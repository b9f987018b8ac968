"""A kernel's text, apart from any file system."""

from __future__ import annotations

import os
from typing import Mapping, Union

from . import _library
from ._errors import UsageError

Defines = Mapping[str, object]
FilePath = Union[str, "os.PathLike[str]"]


class Source:
    """The text of a kernel and of the files that it includes. It pickles whole."""

    def __init__(
        self, text: str, name: str = "kernel.c", headers: Mapping[str, str] | None = None
    ) -> None:
        self.name = name
        self.files = {**(headers or {}), name: text}

    @staticmethod
    def read(path: FilePath, defines: Defines | None = None) -> Source:
        """Takes a file and what it includes from its folder. `defines` may choose among those."""
        request = {"path": file_name(path), "defines": definitions(defines)}
        reply = _library.call("okk_read_source", request)
        return Source(reply["files"][reply["main"]], reply["main"], reply["files"])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Source) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"Source({self.name!r})"


def source_json(source: Source) -> _library.Json:
    return {"main": source.name, "files": source.files}


def file_name(path: FilePath) -> str:
    name = os.fsdecode(path)
    if "\n" in name:
        raise UsageError("this is text and not a file's name; pass okk.Source(text)")
    return name


def definitions(defines: Defines | None) -> list[str]:
    """As the compiler takes them: NAME=VALUE."""
    if not isinstance(defines or {}, Mapping):
        raise TypeError('defines is a mapping, such as {"ROWS": 8}')
    return [
        f"{name}={int(value) if isinstance(value, bool) else value}"
        for name, value in (defines or {}).items()
    ]
