#!/usr/bin/env bash
# Usage: install_bindings.sh PREFIX VERSION
# Completes the two shared libraries below an installation prefix.
set -euo pipefail

prefix=$1
# Each looks for the grader's files in its own folder.
for folder in okk-bmlib/lib python3/dist-packages/okk/lib; do
  ln --symbolic --relative "$prefix/lib/okk-grader" "$prefix/lib/$folder/okk-grader"
done

# The kits' host programs launch a kernel once if USING_CMODEL is defined, and otherwise 100 times.
install -D --mode=644 /dev/stdin "$prefix/lib/pkgconfig/okk-bmlib.pc" <<TEXT
prefix=\${pcfiledir}/../..
libdir=\${prefix}/lib/okk-bmlib/lib

Name: okk-bmlib
Description: The BM1684's host API, on a simulated chip
Version: $2
Cflags: -I\${prefix}/include/okk-bmlib -DUSING_CMODEL
Libs: -L\${libdir} -Wl,-rpath,\${libdir} -lbmlib
TEXT
