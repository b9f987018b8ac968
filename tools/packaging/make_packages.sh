#!/usr/bin/env bash
# Usage: make_packages.sh MANIFEST TARBALL DEB
# Each line of MANIFEST is a file and, after a tab, its path below the installation prefix.
set -euo pipefail
umask 022

manifest=$1
tarball=$(realpath -m "$2")
deb=$(realpath -m "$3")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
prefix=$work/root/usr

programs=()
while IFS=$'\t' read -r file place; do
  if [[ $(basename "$place") == okk-* ]]; then
    install -D --strip "$file" "$prefix/$place"
    programs+=("$prefix/$place")
  else
    install -D --mode=644 "$file" "$prefix/$place"
  fi
done <"$manifest"

cd "$work"
grader=$prefix/bin/okk-grader
mkdir -p "$prefix/share/man/man1" "$prefix/share/bash-completion/completions" root/DEBIAN debian
"$grader" manual | gzip -9n >"$prefix/share/man/man1/okk-grader.1.gz"
"$grader" manual --bash-completion >"$prefix/share/bash-completion/completions/okk-grader"

export SOURCE_DATE_EPOCH=1798761600 # A fixed date makes the same sources give the same bytes.
tar --create --gzip --file="$tarball" --directory=root --transform='s/^usr/okk-grader/' \
  --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" usr

touch debian/control # dpkg-shlibdeps insists on one.
libraries=$(dpkg-shlibdeps -O "${programs[@]}")
cat >root/DEBIAN/control <<CONTROL
Package: okk-grader
Version: $("$grader" --version | cut -d' ' -f2)
Architecture: $(dpkg --print-architecture)
Section: devel
Priority: optional
Maintainer: The okk-grader project
Installed-Size: $(du -sk --apparent-size "$prefix" | cut -f1)
Depends: ${libraries#*=}, gcc-arm-none-eabi, libnewlib-arm-none-eabi
Built-Using: $(dpkg-query --show --showformat='${source:Package} (= ${source:Version})' libunicorn-dev)
Description: grader for bare-metal TPU kernel contests
 Runs C kernels on a simulated Sophgo BM1684 or cube chip, checks their answers,
 counts their cycles, profiles them and ranks them.
CONTROL
dpkg-deb --build --root-owner-group -Zgzip root "$deb" >/dev/null
