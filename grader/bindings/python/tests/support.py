"""What the tests share. They run among Bazel's runfiles."""

import os

import numpy as np

import okk

KERNELS = os.path.abspath("grader/bindings/testdata/kernels.c")
ROWS = os.path.abspath("tests/testdata/rows.c")

kernel = okk.compile(KERNELS)


def random_rows(seed=0, shape=(8, 100)):
    return np.random.default_rng(seed).standard_normal(shape).astype(np.float32)


def scale(output, source, factor=0.5, entry="scale", shape=(8, 100), **options):
    return kernel.run(entry, *shape, factor, output, source, **options)
