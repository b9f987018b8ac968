#!/usr/bin/env bash
# The wheel, the Python package of the tarball, and bmlib work as their pages say, with nothing of
# the checkout or of Bazel.
set -euo pipefail

for package in "$@"; do
  case $package in
  *.tar.gz) tar --extract --file="$package" --directory="$TEST_TMPDIR" ;;
  *.whl) wheel=$(realpath "$package") ;;
  *.deb) dpkg-deb --field "$package" Recommends | grep -q python3-numpy ;;
  esac
done
cd "$TEST_TMPDIR"
prefix=$PWD/okk-grader
docs=$prefix/share/doc/okk-grader
cp "$docs"/examples/* .
as_user() { env -i PATH=/usr/bin:/bin HOME="$TEST_TMPDIR" "$@"; }

read -ra flags < <(as_user PKG_CONFIG_PATH="$prefix/lib/pkgconfig" pkg-config --cflags --libs okk-bmlib)
g++ -std=c++11 -Wall -Wextra -Werror scale_host.cc "${flags[@]}" -o scale_host
as_user OKK_KERNELS=scale_rows.c ./scale_host >printed 2>&1
grep -q 'half of 3 is 1.5' printed
grep -q 'scale_rows: .* cycles' printed

cat >absent.c <<'TEXT'
#include "bmlib_runtime.h"
int main(void) { unsigned degrees; return bm_get_chip_temp(0, &degrees); }
TEXT
gcc -std=c99 -Wall -Wextra -Werror -c absent.c "${flags[@]}"
gcc absent.o "${flags[@]}" 2>refusal && exit 1
grep -q 'undefined reference to .bm_get_chip_temp' refusal

# The library, the header and the manual name the same calls.
calls() { grep -oE '\b(bm|bmlib|okkernel)_[a-z0-9_]+\(' | tr -d '(' | sort -u; }
nm --dynamic --defined-only --just-symbols "$prefix/lib/okk-bmlib/lib/libbmlib.so" | grep -v ^_Z | sort >exported
calls <"$prefix/include/okk-bmlib/bmlib_runtime.h" | diff exported -
sed -n '/^## The calls/,/^## /p' "$docs/docs/engineer/bmlib.md" | grep '^|' | sed 's/`/(/g' | calls | diff exported -

# Every example of the Python manual, in order.
# shellcheck disable=SC2016
sed -n '/^```python$/,/^```$/{/^```/!p}' "$docs/docs/engineer/python.md" >manual.py
(($(wc -l <manual.py) > 20))
as_user python3 -m pip install --quiet --no-index --no-deps --target "some folder" "$wheel"
as_user PYTHONPATH="$prefix/lib/python3/dist-packages" python3 -B manual.py
rm -r "$prefix"
as_user PYTHONPATH="$PWD/some folder" python3 manual.py
