#!/usr/bin/env bash
# Runs the tests with the Python that Debian's NumPy and Dask are installed for.
set -euo pipefail
here=$PWD/grader/bindings/python
export PYTHONPATH=$here:$here/examples PYTHONDONTWRITEBYTECODE=1 TMPDIR=$TEST_TMPDIR
exec /usr/bin/python3 -m unittest discover --start-directory "$here/tests" --pattern '*_test.py' "$@"
