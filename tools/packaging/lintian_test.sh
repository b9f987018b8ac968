#!/usr/bin/env bash
# Lintian has no error or warning, except that the project states no licence of its own.
set -euo pipefail
lintian --allow-root --fail-on error,warning --suppress-tags copyright-without-copyright-notice "$1"
