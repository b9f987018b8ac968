import numpy as np


def prepare(index):
    return {"index": np.sort(index)}


def solve(table, index, sums, scale, **others):
    terms = scale * table[index].astype(np.float64)
    return {"sums": (sums + terms, 2e-7 * abs(terms)), "last": index.max()}
