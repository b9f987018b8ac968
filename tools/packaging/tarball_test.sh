#!/usr/bin/env bash
# The tarball works from any prefix, with nothing of the checkout or of Bazel.
set -euo pipefail

prefix="$TEST_TMPDIR/some prefix"
mkdir "$prefix"
tar --extract --file="$1" --directory="$prefix" --strip-components=1
dpkg-deb --field "$2" Depends | grep -q 'libhwy.*gcc-arm-none-eabi'

cd "$TEST_TMPDIR"
ln -s "$prefix/bin/okk-grader" okk-grader
grader() { env -i PATH=/usr/bin:/bin HOME="$TEST_TMPDIR" ./okk-grader "$@"; }

grader new matmul mine.c
grader profile mine.c --shape 8x8x8 --html profile.html
grep -q mine.c profile.html
grader --case 4
gzip -cd "$prefix/share/man/man1/okk-grader.1.gz" | grep -c leaderboard
grep -q calibrate "$prefix/share/bash-completion/completions/okk-grader"

licences=$prefix/share/doc/okk-grader/third-party
grep -q 'Version 2, June 1991' "$licences/GPL-2.txt"
grep -q 'Version 2.0, January 2004' "$licences/Apache-2.0.txt"
grep -qi unicorn "$licences/unicorn-engine.txt"
grep -q 'Boost Software License' "$licences"/boost1*.txt
