#!/usr/bin/env bash
# The installed pages work without a checkout.
set -euo pipefail

prefix="$TEST_TMPDIR/some prefix"
mkdir "$prefix"
tar --extract --file="$1" --directory="$prefix" --strip-components=1
docs=$prefix/share/doc/okk-grader
cd "$TEST_TMPDIR"
as_user() { env -i PATH="$prefix/bin:/usr/bin:/bin" HOME="$TEST_TMPDIR" bash -e "$@"; }
fail() {
  echo "$*"
  exit 1
}

links=0
while IFS=: read -r page link; do
  [[ -e $(dirname "$page")/${link:2} ]] || fail "$page has a dead link to ${link:2}"
  ((++links))
done < <(grep -roP --include='*.md' '\]\([^):#]+(?=[)#])' "$docs")
((links > 50)) || fail "only $links links were found"

if grep -rnE --include='*.md' --exclude={install,problem-format,CHANGELOG}.md \
  '^(\$ )?(bazel run (//)?grader( |$)|grader |okk-grader .* (solutions|testcases)/)' "$docs"; then
  fail "these commands need a checkout"
fi

# shellcheck disable=SC2016
grep -rohE '"\$\(okk-grader --data-dir\)"/[^ `)]+' "$docs" | sort -u | sed 's/^/ls -d /' >paths.sh
[[ -s paths.sh ]] || fail "no command names a shipped file"
as_user paths.sh

# A newcomer's first commands, as they stand. Status 1 says that the starter fails a case.
sed -nE 's,/tmp/,,g; s/^(\$ )?(okk-grader .*)/\2/p' "$docs"/{README.md,docs/contestant/writing-a-kernel.md} |
  sed 's/ *#.*//; s/$/ || (($? == 1))/; s/^okk-grader new /rm -f mine.c; &/' >first_steps.sh
(($(wc -l <first_steps.sh) > 5)) || fail "the first commands were not found"
as_user -x first_steps.sh
