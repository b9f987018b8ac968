#!/usr/bin/env bash
# Usage: install_docs.sh PREFIX
# Rewrites the pages below an installation prefix, whose links and commands assume a checkout.
set -euo pipefail

resources=$1/lib/okk-grader
docs=$1/share/doc/okk-grader
# shellcheck disable=SC2016 # The reader's shell expands it.
data='"$(okk-grader --data-dir)"'

# A link leads to the installed file, or becomes plain text if that is only in the source.
relink() {
  local page=$1 folder link path
  folder=$(dirname "$page")
  { grep -oE '\]\([^):#]+[)#]' "$page" || true; } | sed 's/^..//; s/.$//' | sort -u | while read -r link; do
    [[ -e $folder/$link ]] && continue
    path=$(realpath -m --relative-to="$docs" "$folder/$link")
    if [[ -e $resources/$path ]]; then
      sed -i "s|](${link}\([)#]\)|]($(realpath --relative-to="$folder" "$resources/$path")\1|g" "$page"
    elif [[ -e $docs/examples/${path##*/} ]]; then
      sed -i "s|](${link})|]($(realpath --relative-to="$folder" "$docs/examples/${path##*/}"))|g" "$page"
    else
      sed -i -E "s|\[([^]]*)\]\(${link}(#[^)]*)?\)|\1 (\`$path\` in the source)|g" "$page"
    fi
  done
}

rewrite_commands() {
  sed -i -E \
    -e '/setup\.sh/!s/bazel run (\/\/)?grader( --)?( |`|$)/okk-grader\3/g' \
    -e 's/(^|^\$ |`)grader /\1okk-grader /g' \
    -e "/okk-grader |^ +(--|\\$\()/s,([ <])(solutions|testcases)/,\1$data/\2/,g" "$1"
}

find "$docs" -name '*.md' | while read -r page; do
  relink "$page"
  case $(basename "$page") in
  install.md | CHANGELOG.md) ;; # These are about the source itself.
  *) rewrite_commands "$page" ;;
  esac
  if grep -qE 'bazel (run|test|build)' "$page"; then
    sed -i '1a\\n> Commands that use Bazel need a checkout of the source.' "$page"
  fi
done
