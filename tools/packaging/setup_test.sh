#!/usr/bin/env bash
# setup.sh against stand-ins for Debian's tools, on a system that has dpkg-dev and lacks $LACKING.
set -euo pipefail

setup=$(realpath "$1")
cd "$TEST_TMPDIR"
mkdir bin
stand_in() {
  printf '#!/bin/bash\n%s\n' "$(cat)" >"bin/$1"
  chmod +x "bin/$1"
}
stand_in sudo <<<'exec "$@"'
stand_in dpkg-query <<<'echo installed dpkg-dev'
stand_in gcc <<<'echo 16.2.0'
stand_in apt-cache <<'SCRIPT'
for name in "${@:2}"; do
  [[ $name == "$LACKING" ]] || printf '%s:\n  Installed: (none)\n  Candidate: 1.0\n' "$name"
done
SCRIPT
stand_in apt-get <<'SCRIPT'
[[ $1 == update ]] || printf '%s\n' "$@" >installed
SCRIPT
for tool in bash cat env grep awk; do ln -s "$(command -v "$tool")" bin; done
run_without() { LACKING=$1 PATH=$PWD/bin "$setup" 2>messages; }
lacks() { ! grep -qxF -- "$1" installed; }

run_without nothing
grep -qx libfmt-dev installed
lacks dpkg-dev

run_without libhwy-dev && exit 1
grep -qx libfmt-dev installed
lacks libhwy-dev
grep -q 'no package libhwy-dev' messages

run_without bazel-bootstrap && exit 1
grep -q bazel.build messages
stand_in bazel <<<''
run_without bazel-bootstrap

stand_in gcc <<<'echo 14'
run_without nothing && exit 1
grep -q 'GCC 16' messages
