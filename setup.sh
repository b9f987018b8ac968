#!/usr/bin/env bash
# Installs the Debian packages that building, testing and running need, and any named as arguments.
set -euo pipefail

packages=(
  bazel-bootstrap
  dpkg-dev
  g++
  gcc-arm-none-eabi
  libbenchmark-dev
  libboost-dev
  libboost-program-options-dev
  libcminpack-dev
  libdw-dev
  libfmt-dev
  libgmock-dev
  libgtest-dev
  libhwy-dev
  libkainjow-mustache-dev
  libnewlib-arm-none-eabi
  libopenblas-dev
  libseccomp-dev
  libsqlite3-dev
  libssl-dev
  libtomlplusplus-dev
  libunicorn-dev
  libutf8proc-dev
  nlohmann-json3-dev
  "$@"
)

if ! command -v dpkg-query >/dev/null; then
  echo "setup.sh needs Debian's package tools. Install the equivalents of: ${packages[*]}" >&2
  exit 1
fi

installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')
missing=()
for package in "${packages[@]}"; do
  grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
done
((${#missing[@]})) || exit 0

as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
