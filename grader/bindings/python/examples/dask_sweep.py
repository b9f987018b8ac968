"""Grades a kernel under every setting of some macros, spread over the workers of a Dask cluster.

    python3 dask_sweep.py mine.c ROWS=4,8,16 DEPTH=64,128 --case 4 [--scheduler ADDRESS]

Each worker needs the package okk. None needs the kernel's files, which travel with the tasks.
"""

from __future__ import annotations

import argparse
import itertools
from functools import partial
from typing import Callable

from distributed import Client

import okk

Setting = dict[str, str]
Call = Callable[[], list[okk.Result]]


def settings_of(sweeps: list[str]) -> list[Setting]:
    values = {name: text.split(",") for name, _, text in (s.partition("=") for s in sweeps)}
    return [dict(zip(values, choice)) for choice in itertools.product(*values.values())]


def calls_for(path: str, case: int, settings: list[Setting]) -> list[Call]:
    # One seed gives every setting the same inputs. Dask already keeps each core busy.
    return [
        partial(okk.grade, okk.Source.read(path, one), cases=case, defines=one, seed=1, jobs=1)
        for one in settings
    ]


def connect(scheduler: str | None) -> Client:
    if scheduler:
        return Client(scheduler)
    return Client(n_workers=2, threads_per_worker=1, dashboard_address="127.0.0.1:0")


def spread(client: Client, calls: list[Call]) -> list[okk.Result]:
    futures = [client.submit(call, pure=False) for call in calls]
    return [results[0] for results in client.gather(futures)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("sweeps", nargs="+", metavar="MACRO=A,B")
    parser.add_argument("--case", type=int, required=True)
    parser.add_argument("--scheduler", help="default: two worker processes on this machine")
    arguments = parser.parse_args()

    settings = settings_of(arguments.sweeps)
    with connect(arguments.scheduler) as client:
        results = spread(client, calls_for(arguments.file, arguments.case, settings))
    ranked = sorted(zip(settings, results), key=lambda one: (not one[1].passed, one[1].cycles or 0))
    for setting, result in ranked:
        macros = " ".join(f"{name}={value}" for name, value in setting.items())
        print(macros, f"{result.cycles} simulated cycles" if result.passed else result.verdict)


if __name__ == "__main__":
    main()
