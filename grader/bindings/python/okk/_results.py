"""What a run or a grading gives back. It is plain data, so it pickles."""

from __future__ import annotations

import html
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Mapping

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Dump:
    """What one OKK_DUMP saw. An element is masked if it is unwritten, or made from one that is."""

    name: str
    place: str
    array: np.ma.MaskedArray[Any, Any]


def dump_of(keys: Mapping[str, Any]) -> Dump:
    mask = np.array(keys["masked"], bool).reshape(keys["shape"])
    values = np.array(keys["values"].split(), np.float64).reshape(mask.shape)
    array: Any = np.where(mask, 0, values).astype(keys["type"]).view(np.ma.MaskedArray)
    array.mask = mask
    return Dump(keys["name"], keys["place"], array)


class Result:
    """One kernel on one case. It has the keys of `grade --json` as attributes."""

    solution: str
    problem: str
    case: str
    shape: str
    device: str
    verdict: str
    #: Both are simulated, and None unless the kernel ran to its end.
    cycles: int | None = None
    microseconds: float | None = None
    lower_bound_cycles: int
    message: str
    warnings: list[str]
    log: str
    rules: str = "strict"
    #: Replays the inputs of a grading.
    seed: str | None = None
    #: The arrays that Kernel.run filled, in the order of the arguments.
    outputs: tuple[NDArray[Any], ...] = ()
    #: The OKK_DUMPs of Kernel.run in full. The log shows them in brief.
    dumps: tuple[Dump, ...] = ()

    def __init__(self, keys: Mapping[str, Any], **more: Any) -> None:
        self.__dict__.update(keys, **more)

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"

    def to_dict(self) -> dict[str, Any]:
        """Everything but the arrays, as for JSON or a row of a data frame."""
        return {key: value for key, value in vars(self).items() if key not in ("outputs", "dumps")}

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Result)
            and self.to_dict() == other.to_dict()
            and len(self.outputs) == len(other.outputs)
            and all(
                np.array_equal(ours, theirs, equal_nan=True)
                for ours, theirs in zip(self.outputs, other.outputs)
            )
        )

    def __repr__(self) -> str:
        keys = ("solution", "case", "verdict", "cycles", "message")
        shown = (f"{key}={getattr(self, key)!r}" for key in keys if getattr(self, key))
        return f"Result({', '.join(shown)})"


@dataclass(frozen=True, repr=False)
class Profile:
    """Where a run's cycles went. A notebook shows it as a page, and a terminal as text."""

    result: Result
    text: str
    html: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page, which needs no other file."""
        Path(path).write_text(self.html, encoding="utf-8")

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and script apart from the notebook's.
        return (
            '<iframe title="Profile" sandbox="allow-scripts" '
            'style="width:100%;height:720px;border:0;resize:vertical" '
            f'srcdoc="{html.escape(self.html)}"></iframe>'
        )
