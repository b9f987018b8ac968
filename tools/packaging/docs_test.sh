#!/usr/bin/env bash
# Usage: docs_test.sh TARBALL FILE, where FILE is a link to any file at the top of the source.
# Holds the manual to the installed package: its links, the commands and options that it names, and
# its walk-through pages. docs/developer/testing.md says how to write a page for this.
# shellcheck disable=SC2016 # Backticks are Markdown, and dollars are for Perl or a later shell.
set -euo pipefail
shopt -s inherit_errexit

source=$(dirname "$(realpath "$2")")
prefix="$TEST_TMPDIR/some prefix"
mkdir "$prefix"
tar --extract --file="$1" --directory="$prefix" --strip-components=1
docs=$prefix/share/doc/okk-grader
cd "$TEST_TMPDIR"

as_user() { env -i PATH="$prefix/bin:/usr/bin:/bin" HOME="$PWD" bash -euo pipefail "$@"; }
fail() {
  echo "$*" >&2
  exit 1
}
# Each check prints a line for each fault.
expect_faults() {
  local faults
  faults=$("${@:2}")
  [[ $(grep -c . <<<"$faults") == "$1" ]] || fail "$2 should find $1 faults, and found:"$'\n'"$faults"
}

prose() { perl -0777 -pe 's/^```.*?^```$//gms; s/`[^`]*`//g' "$1"; }
# As GitHub makes them from the headings, each in angle brackets.
anchors() {
  perl -nle '$code ^= /^```/; !$code && s/^#+ // or next; $_ = lc; s/[^\w -]//g; tr/ /-/;
    print $seen{$_} ? "<$_-$seen{$_}>" : "<$_>"; ++$seen{$_}' "$1"
}

# Usage: dead_links ROOT PAGE...
dead_links() {
  local page link file
  local -A headings
  for page in "${@:2}"; do
    while read -r link; do
      file=${link%%#*}
      if [[ $file ]]; then file=${page%/*}/$file; else file=$page; fi
      if [[ ! -e $file ]]; then
        echo "$page: nothing is at $link"
      elif [[ $link == *#* ]]; then
        [[ ${headings[$file]-} ]] || headings[$file]=$(anchors "$file")
        [[ ${headings[$file]} == *"<${link#*#}>"* ]] || echo "$page: no heading is at $link"
      fi
    done < <(prose "$page" | perl -nle 'print for /\]\((?!https?:)([^)]+)\)/g')
    while read -r file; do
      [[ -e $1/$file ]] || echo "$page: nothing is at $file"
    done < <(perl -nle 'print for /`(docs\/[^`*]+)`/g' "$page")
  done
}

raw_html() {
  local page
  for page; do prose "$page" | { grep -iH --label="$page" '<[a-z/!]' || true; }; done
}

# Prints each command of the grader on a page, without the program's name. A span of code that
# starts with an option, or with a command and an option, counts too.
mentions() {
  COMMANDS=$commands perl -l -0777 -ne '
    my @blocks; push @blocks, $1 while s/^```\w*\n(.*?)^```$//ms;
    my @spans = map { s/\s+/ /gr } /`([^`]+)`/g;
    for ((map { split /\n/, s/\\\n//gr } @blocks), @spans) {
      s/ +#.*//; s/\$\((?!okk-grader).*//; s/"\$\(okk-grader --data-dir\)"//g;
      print if s/^(?:\$ )?(?:okk-grader|grader|bazel run (?:\/\/)?grader --) +//;
    }
    print for grep /^(?:--[a-z]|(?:$ENV{COMMANDS}) (?:.* )?--[a-z]|(?:team|problem) [a-z])/, @spans;
  ' "$1" | sort -u
}

unknown_words() {
  local page words command word
  for page; do
    while read -ra words; do
      command=${words[0]}
      if [[ $command == -* ]]; then
        command=any
      elif [[ ! $command =~ ^[a-z]+$ ]]; then # A placeholder.
        continue
      elif [[ ! -e help/$command ]]; then
        echo "$page: there is no command $command"
        continue
      elif [[ $command =~ ^(team|problem)$ && ${words[1]-} =~ ^[a-z]+$ ]]; then
        grep -qw "${words[1]}" "help/$command" || echo "$page: $command has no action ${words[1]}"
      fi
      for word in "${words[@]}"; do
        [[ $word =~ ^\[?(--[a-z][a-z-]*) ]] || continue
        word=${BASH_REMATCH[1]}
        # Those of every command, of gcc, and of the example for Dask.
        [[ $word =~ ^--(help|sysroot|scheduler)$ ]] && continue
        [[ $(<"help/$command") =~ ($'\n  '|"'okk-grader ")"$word"[\ \'] ]] ||
          echo "$page: ${command/#any/the grader} has no option $word"
      done
    done < <(mentions "$page")
  done
}

# Prints a page as a script: its sh blocks, and the files that it has the reader save. Blocks that
# need root or a checkout are left out.
steps() {
  perl -0777 -ne '
    while (/((?:^(?!```).+\n)*)\n```(\w*)\n((?s:.*?))^```$/gm) {
      my ($before, $language, $code) = ($1, $2, $3);
      if ($before =~ /(?:[Ss]ave\s+(?:this|it)\s+as|Replace)\s+`([^`]+)`/) {
        print "cat >$1 <<\"END_OF_FILE\"\n${code}END_OF_FILE\n";
      } elsif ($language eq "sh" && $code !~ /\b(sudo|bazel) /) {
        print $code;
      }
    }' "$docs/$1" |
    # Status 1 says that a case failed, as the starter's large ones do.
    sed -E 's/^(okk-grader submit \S*(mine|starter)\.c[^#]*).*/\1 || (($? == 1))/'
}

# Runs the script on standard input in a new folder, where it must leave the named files.
walk() {
  local folder file
  folder=$(mktemp -d "$TEST_TMPDIR/walk.XXXX")
  cat >"$folder.sh"
  (cd "$folder" && as_user -x "$folder.sh" </dev/null)
  for file; do [[ -s $folder/$file ]] || fail "the steps did not write $file"; done
}

mkdir help
"$prefix/bin/okk-grader" --help >help/any
commands=$(sed -nE '/^Commands:/,/^$/s/^  ([a-z]+) .*/\1/p' help/any | paste -sd'|')
for command in ${commands//|/ }; do
  "$prefix/bin/okk-grader" "$command" --help | tee "help/$command" >>help/any
  grep -qE "\`(okk-grader )?${command}[ \`]" "$docs/docs/contestant/command-line.md" ||
    fail "command-line.md lacks the command $command"
done

# The checks find what is planted, and nothing else.
cat >planted.md <<'TEXT'
# A `page`: here
[Good](#a-page-here), [bad](#a-page), [bad](absent.md), `docs/absent.md`, `<i>` and <b>.
`grader grade --seed 1`, `grader grid`, `--sead`, `team evict` and `grade
FILE --port 1`.
```sh
# a page
okk-grader serve --port 1 \
    --seed 1
```
TEXT
expect_faults 3 dead_links . ./planted.md
expect_faults 1 raw_html planted.md
expect_faults 5 unknown_words planted.md

for root in "$source" "$docs"; do
  mapfile -t pages < <(find "$root"/*.md "$root/docs" -name '*.md')
  expect_faults 0 dead_links "$root" "${pages[@]}"
done
expect_faults 0 unknown_words "${pages[@]}"
expect_faults 0 raw_html "$docs"/docs/contestant/*.md

for page in "$docs"/docs/*/*.md; do
  [[ $page == */README.md ]] || grep -qF "](${page##*/})" "${page%/*}/README.md" ||
    fail "its folder's README.md does not list $page"
done

if grep -rnE --include='*.md' --exclude={install,CHANGELOG}.md \
  '^(\$ )?(bazel run (//)?grader( |$)|grader |okk-grader .* (solutions|testcases)/)' "$docs"; then
  fail "these commands need a checkout"
fi
grep -rohE '"\$\(okk-grader --data-dir\)"/[^ `)]+' "$docs" | sort -u | sed 's/^/ls -d /' >paths.sh
[[ -s paths.sh ]] || fail "no command names a shipped file"
as_user paths.sh

steps README.md | walk mine.html .local/share/okk-grader/board.db
steps docs/contestant/writing-a-kernel.md | walk mine.c
steps docs/organiser/adding-a-problem.md | walk axpy/solutions/plain.c mine.c
steps docs/engineer/own-data.md | walk y.npy profile.html

# The reader puts in dates and a token, and leaves the server running. Here it takes a free port.
year=$(date +%Y)
{
  cat <<'SCRIPT'
serve() {
  coproc { exec okk-grader serve "$@" --port 0; }
  trap "kill $COPROC_PID" EXIT
  read -r address <&"${COPROC[0]}"
  address=$(grep -oE 'http://127\.0\.0\.1:[0-9]+' <<<"$address")
}
SCRIPT
  # setup.sh does not install this program, which only the backup needs.
  [[ -x /usr/bin/sqlite3 ]] || echo 'sqlite3() { echo "The backup is skipped."; }'
  steps docs/organiser/contest.md | sed -E \
    -e "s/^start = 2030/start = $((year - 1))/; s/2030-/$((year + 1))-/" \
    -e 's/^export OKK_TOKEN=\.\.\./export OKK_TOKEN=$(grep Tiles tokens.csv | grep -oE "[0-9a-zA-Z_-]{20,}")/' \
    -e 's/^okk-grader serve /serve /; s,http://127\.0\.0\.1:8684,"$address",'
} | walk grades.csv evidence.html handed-in/index.csv site/index.html
