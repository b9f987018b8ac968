#!/usr/bin/env bash
# Usage: install_licences.sh FOLDER PACKAGE...
# Writes the copyright file, and the notices and licences of the Debian packages that are built in.
set -euo pipefail

folder=$1
shift
mkdir -p "$folder/third-party"
cat >"$folder/copyright" <<'TEXT'
okk-grader states no licence of its own yet.

okk-emulator contains Unicorn, so it is distributed under version 2 of the GNU
General Public License: see third-party/GPL-2.txt, or on Debian
/usr/share/common-licenses/GPL-2. Whoever passes it on must offer the source of
okk-grader and of the Unicorn package below.

The programs contain or load code from these Debian source packages. The folder
third-party holds their notices, and the licence texts that those refer to.

TEXT
for package in "$@"; do
  source=$(dpkg-query --show --showformat='${source:Package}' "$package")
  dpkg-query --show --showformat='  ${source:Package} ${source:Version}\n' "$package"
  cp "/usr/share/doc/$package/copyright" "$folder/third-party/$source.txt"
done | sort -u >>"$folder/copyright"

grep -ohE '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' "$folder"/{copyright,third-party/*} |
  sort -u | while read -r text; do
  cp "$text" "$folder/third-party/$(basename "$text").txt"
done
