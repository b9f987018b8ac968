#!/usr/bin/env bash
# Installs the Debian packages that building, testing and running need, and any named as arguments.
# With --list it only prints their names.
set -euo pipefail

packages=(
  bazel-bootstrap
  dpkg-dev
  gcc-arm-none-eabi
  libarchive-dev
  libbenchmark-dev
  libboost-dev
  libboost-program-options-dev
  libcctz-dev
  libcmark-gfm-dev
  libcmark-gfm-extensions-dev
  libcminpack-dev
  libcsv-dev
  libdtl-dev
  libdw-dev
  libfmt-dev
  libgmock-dev
  libgtest-dev
  libhwy-dev
  libjs-codemirror
  libkainjow-mustache-dev
  libnewlib-arm-none-eabi
  libopenblas-dev
  libseccomp-dev
  libsqlite3-dev
  libssl-dev
  libtbb-dev
  libtomlplusplus-dev
  libunicorn-dev
  libutf8proc-dev
  libxxhash-dev
  nlohmann-json3-dev
  pkgconf
  python3-distributed
  python3-numpy
  python3-pip
  python3-wheel
  tzdata
)
if [[ ${1-} == --list ]]; then
  printf '%s\n' "${packages[@]}"
  exit 0
fi
packages+=("$@")

# Debian's own is too old, so it is not among the packages.
version=$("${CC:-gcc}" -dumpversion 2>/dev/null) || version=0
if ((${version%%.*} < 16)); then
  echo "The build needs GCC 16 or later as gcc on the PATH, or in CC. conda-forge has it." >&2
  exit 1
fi

if ! command -v dpkg-query >/dev/null; then
  echo "setup.sh needs Debian's package tools. Install the equivalents of: ${packages[*]}" >&2
  exit 1
fi

installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')
missing=()
for package in "${packages[@]}"; do
  [[ $package == bazel-bootstrap ]] && command -v bazel >/dev/null && continue
  grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
done
((${#missing[@]})) || exit 0

as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq

# apt-get installs nothing if it does not know one of the names.
offered=$(LC_ALL=C apt-cache policy "${missing[@]}" |
  awk '/^[^ ]/ { name = $1 } $1 == "Candidate:" && $2 != "(none)" { print name }')
available=()
lacking=()
for package in "${missing[@]}"; do
  if grep -qxF "$package:" <<<"$offered"; then available+=("$package"); else lacking+=("$package"); fi
done
if ((${#available[@]})); then
  echo "Installing ${available[*]}" >&2
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${available[@]}"
fi
((${#lacking[@]})) || exit 0

for package in "${lacking[@]}"; do
  case $package in
  bazel-bootstrap) remedy="Install Bazel from https://bazel.build/install, and run this again." ;;
  *) remedy="Enable the source that has it (on Ubuntu, universe), or install it by hand and build without setup.sh." ;;
  esac
  echo "This system offers no package $package. $remedy" >&2
done
echo "Everything else is installed." >&2
exit 1
