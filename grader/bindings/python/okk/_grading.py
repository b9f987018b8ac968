"""Grading and profiling a solution to a problem, as the command line does."""

from __future__ import annotations

import os
from collections import Counter
from typing import Iterable, Sequence

from . import _library
from ._errors import UsageError, failure
from ._results import Profile, Result
from ._source import Defines, FilePath, Source, definitions, file_name, source_json


def grade(
    *sources: FilePath | Source,
    cases: int | str | Iterable[int] | None = None,
    shapes: str | Iterable[str] | None = None,
    seed: int | str | None = None,
    rules: str = "strict",
    defines: Defines | None = None,
    entry: str | None = None,
    problem: FilePath | None = None,
    device: str | None = None,
    timing: FilePath | None = None,
    jobs: int | None = None,
) -> list[Result]:
    """Grades each source on the cases of its problem, with the options of `grader grade`.

    A failure is a result with its verdict and message, and not an exception.
    """
    options = _options(case=cases, shape=shapes, seed=seed, rules=rules, entry=entry, jobs=jobs)
    options += _options(problem=problem, device=device, timing=timing) + _define_options(defines)
    reply = _library.call("okk_grade", {"solutions": _solutions(sources), "options": options})
    return [Result(keys, seed=reply["seed"], rules=reply["rules"]) for keys in reply["results"]]


def profile(
    source: FilePath | Source,
    *,
    case: int | None = None,
    shape: str | None = None,
    seed: int | str | None = None,
    rules: str = "strict",
    defines: Defines | None = None,
    entry: str | None = None,
    problem: FilePath | None = None,
    device: str | None = None,
    timing: FilePath | None = None,
) -> Profile:
    """Grades a source on one case or shape, and explains its cycles.

    Raises KernelError if the kernel does not run to its end. A wrong answer has a profile.
    """
    if (case is None) == (shape is None):
        raise UsageError("a profile is of one case or of one shape; pass case= or shape=")
    options = _options(case=case, shape=shape, seed=seed, rules=rules, entry=entry)
    options += _options(problem=problem, device=device, timing=timing) + _define_options(defines)
    reply = _library.call("okk_profile", {"solutions": _solutions([source]), "options": options})
    result = Result(reply["result"], seed=reply["seed"], rules=reply["rules"])
    if "profile" not in reply:
        raise failure(result, reply["text"])
    return Profile(result, **reply["profile"])


def _options(**values: object) -> list[str]:
    """As words of the command line. A list repeats its option."""
    words = []
    for name, value in values.items():
        if value is None:
            continue
        each = [value] if isinstance(value, str) or not isinstance(value, Iterable) else [*value]
        if not each:
            raise UsageError(f"the list of {name}s is empty")
        words += [f"--{name}={os.fspath(x) if isinstance(x, os.PathLike) else x}" for x in each]
    return words


def _define_options(defines: Defines | None) -> list[str]:
    return [f"--define={definition}" for definition in definitions(defines)]


def _solutions(sources: Sequence[FilePath | Source]) -> list[_library.Json]:
    """A file is named by its whole path only where names repeat."""
    if not sources:
        raise UsageError("name a file to grade")
    paths = [source.name if isinstance(source, Source) else file_name(source) for source in sources]
    uses = Counter(os.path.basename(path) for path in set(paths))
    solutions: list[_library.Json] = []
    for source, path in zip(sources, paths):
        name = os.path.basename(path) if uses[os.path.basename(path)] == 1 else path
        if isinstance(source, Source):
            solutions.append({"name": name, "source": source_json(source)})
        else:
            solutions.append({"name": name, "path": path})
    return solutions
