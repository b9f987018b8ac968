#!/usr/bin/env bash
# Usage: make_packages.sh MANIFEST TARBALL DEB WHEEL
# Each line of MANIFEST is a file and, after a tab, its path below the installation prefix.
set -euo pipefail
umask 022

manifest=$1
tarball=$(realpath -m "$2")
deb=$(realpath -m "$3")
wheel=$(realpath -m "$4")
scripts=$(realpath "$(dirname "$0")")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
prefix=$work/root/usr

programs=()
while IFS=$'\t' read -r file place; do
  install -D --mode=644 "$file" "$prefix/$place"
  case $(basename "$place") in
  *.service) ;;
  okk-*) chmod +x "$prefix/$place" ;;&
  okk-* | *.so)
    strip --remove-section=.comment "$prefix/$place"
    programs+=("$prefix/$place")
    ;;
  esac
done <"$manifest"

cd "$work"
grader=$prefix/bin/okk-grader
mkdir -p "$prefix/share/man/man1" "$prefix/share/bash-completion/completions" root/DEBIAN debian
"$grader" manual | gzip -9n >"$prefix/share/man/man1/okk-grader.1.gz"
"$grader" manual --bash-completion >"$prefix/share/bash-completion/completions/okk-grader"
"$scripts/install_docs.sh" "$prefix"
docs=$prefix/share/doc/okk-grader
# Every library that the build may use, so that none is forgotten, less those of tests and tools.
mapfile -t libraries < <("$scripts/../../setup.sh" --list | grep -e -dev$ -e ^libjs- |
  grep -vE 'dpkg|benchmark|gtest|gmock|minpack|openblas')
# Boost's licence is in the package with the version in its name.
libraries+=("$(dpkg-query --search /usr/include/boost/version.hpp | cut -d: -f1)")
"$scripts/install_licences.sh" "$docs" "${libraries[@]}"

export SOURCE_DATE_EPOCH=1798761600 # A fixed date makes the same sources give the same bytes.
version=$("$grader" --version | cut -d' ' -f2)
"$scripts/install_bindings.sh" "$prefix" "$version"
maintainer='The okk-grader project <maintainers@okk-grader.example.org>'
gzip -9n >"$docs/changelog.gz" <<CHANGELOG
okk-grader ($version) unstable; urgency=medium

  * CHANGELOG.md lists the changes and the upgrade steps.

 -- $maintainer  $(date --utc --rfc-email --date="@$SOURCE_DATE_EPOCH")
CHANGELOG
tar --create --gzip --file="$tarball" --directory=root --transform='s/^usr/okk-grader/' \
  --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" usr

touch debian/control # dpkg-shlibdeps insists on one.
# GCC 16's libstdc++ need not come from a Debian package.
depends=$(dpkg-shlibdeps -O --ignore-missing-info "${programs[@]}")
depends="${depends#*=}, gcc-arm-none-eabi, libnewlib-arm-none-eabi"
"$scripts/make_wheel.sh" "$prefix" "$version" "$depends" "$wheel"

cat >root/DEBIAN/control <<CONTROL
Package: okk-grader
Version: $version
Architecture: $(dpkg --print-architecture)
Section: devel
Priority: optional
Maintainer: $maintainer
Installed-Size: $(du -sk --apparent-size "$prefix" | cut -f1)
Depends: $depends
Recommends: python3-numpy
Suggests: pkgconf, python3-distributed
Built-Using: $(dpkg-query --show --showformat='${source:Package} (= ${source:Version})' libunicorn-dev)
Description: grader for bare-metal TPU kernel contests
 Runs C kernels on a simulated Sophgo BM1684 or cube chip, checks their answers,
 counts their cycles, profiles them and ranks them.
 It comes as a command, as the Python package okk, and as a library with the
 vendor's host API.
CONTROL
install -D --mode=644 /dev/stdin "$prefix/share/lintian/overrides/okk-grader" <<'TEXT'
# The command and the host API work without Python, so it is only recommended.
okk-grader: python-package-missing-depends-on-python
# The package is for x86-64 alone, and has the layout of the tarball.
okk-grader: pkg-config-unavailable-for-cross-compilation *
TEXT
install /dev/stdin root/DEBIAN/prerm <<'SCRIPT'
#!/bin/sh
# What Python has cached would keep the folder, which would then import as an empty package.
set -e
rm -rf /usr/lib/python3/dist-packages/okk/__pycache__
SCRIPT
(cd root && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
dpkg-deb --build --root-owner-group -Zgzip root "$deb" >/dev/null
