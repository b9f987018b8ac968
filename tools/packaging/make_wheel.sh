#!/usr/bin/env bash
# Usage: make_wheel.sh PREFIX VERSION DEBIAN_DEPENDENCIES WHEEL
# Packs the installed Python package, with its own copy of the grader's files.
set -euo pipefail

prefix=$1 version=$2 wheel=$4
packages=$(sed -E 's/ \([^)]*\)//g; s/,//g' <<<"$3")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

about=$work/tree/okk-$version.dist-info
mkdir -p "$about/licenses"
cp --recursive --dereference "$prefix/lib/python3/dist-packages/okk" "$work/tree"
cp --recursive "$prefix/share/doc/okk-grader"/{copyright,third-party} "$about/licenses"
cat - "$prefix/share/doc/okk-grader/docs/engineer/python.md" >"$about/METADATA" <<TEXT
Metadata-Version: 2.1
Name: okk
Version: $version
Summary: Runs TPU kernels on a simulated chip. It needs these Debian packages: $packages
Requires-Python: >=3.9
Requires-Dist: numpy>=1.22
Description-Content-Type: text/markdown

TEXT
cat >"$about/WHEEL" <<TEXT
Wheel-Version: 1.0
Generator: okk
Root-Is-Purelib: false
Tag: py3-none-linux_x86_64
TEXT

/usr/bin/python3 -m wheel pack --dest-dir "$work" "$work/tree" >/dev/null
packed=$(basename "$work"/*.whl)
if [[ $packed != "$(basename "$wheel")" ]]; then
  echo "The grader's version is $version, so BUILD must name the wheel $packed." >&2
  exit 1
fi
mv "$work/$packed" "$wheel"
