"""What a call from Python costs the host.

Wall times mean something only on a quiet machine, and CPU times leave out the compiler and the
emulator. The floor of a launch is NumPy's CPU time for the same result.
"""

from __future__ import annotations

import statistics
import time
from typing import Callable

import numpy as np

import okk

SCALE = okk.Source(
    """#include "okk.h"
    typedef struct { int rows, columns; unsigned long long to, from; } __attribute__((packed)) P;
    void scale(const void* args) {
      const P* p = args;
      okk_initialize();
      for (int row = 0; row < p->rows; row += 64) {
        const dim4 shape = {1, p->rows - row < 64 ? p->rows - row : 64, 1, p->columns};
        okk_gdma_32bit_cpy_S2L(0, p->from + 4ULL * row * p->columns, &shape, 0, 0);
        okk_bdc_mul_C(0, 0, 2, &shape, 0, 0);
        okk_gdma_32bit_cpy_L2S(p->to + 4ULL * row * p->columns, 0, &shape, 0, 0);
      }
      okk_poll();
    }
    OKKERNEL_FUNC_REGISTER(scale);"""
)


def milliseconds(call: Callable[[], object], runs: int) -> tuple[float, float]:
    """The median wall time, and the median CPU time of this process."""
    walls, cpus = [], []
    for _ in range(runs):
        wall, cpu = time.perf_counter(), time.process_time()
        call()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    return 1e3 * statistics.median(walls), 1e3 * statistics.median(cpus)


def report(name: str, times: tuple[float, float], floor: float | None = None) -> None:
    ratio = f",{times[1] / floor:7.1f} times NumPy's" if floor else ""
    print(f"{name:44}{times[0]:9.3f} ms; CPU{times[1]:9.3f} ms{ratio}")


def launches(kernel: okk.Kernel, shape: tuple[int, int], runs: int, note: str = "") -> None:
    x = np.ones(shape, np.float32)
    y = np.empty_like(x)
    floor = milliseconds(lambda: np.multiply(x, 2, out=y), runs)[1]
    name = f"{shape[0]}x{shape[1]}{note}"
    times = milliseconds(lambda: kernel.run("scale", *shape, okk.out(y), x), runs)
    report(f"{name}, arrays", times, floor)
    to, source = okk.empty(shape), okk.to_device(x)
    times = milliseconds(lambda: kernel.run("scale", *shape, to, source), runs)
    report(f"{name}, buffers", times, floor)


def main() -> None:
    report("compiling", milliseconds(lambda: okk.compile(SCALE), 10))
    kernels = [okk.compile(SCALE) for _ in range(10)]
    x = np.ones((8, 100), np.float32)
    first = milliseconds(lambda: kernels.pop().run("scale", 8, 100, okk.out(x), x), len(kernels))
    report("8x100, a kernel's first launch", first)

    kernel = okk.compile(SCALE)
    launches(kernel, (8, 100), 2000)
    launches(kernel, (3000, 1000), 21)
    launches(kernel, (30000, 1000), 5)
    others = [okk.to_device(np.ones(2**18, np.float32)) for _ in range(1000)]
    launches(kernel, (8, 100), 2000, f" beside {len(others)} buffers of 1 MiB")

    best = okk.DATA_DIR / "solutions/matmul/best.c"
    report("grading best.c on matmul case 4", milliseconds(lambda: okk.grade(best, cases=4), 3))


if __name__ == "__main__":
    main()
