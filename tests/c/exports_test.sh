#!/usr/bin/env bash
# exports_test.sh LIBRARY FOLDER holds the library's symbols, and the headers' functions, to FOLDER/exports.txt.
set -euo pipefail
export LC_ALL=C

nm --dynamic --defined-only --format=just-symbols "$1" | sort | diff "$2/exports.txt" -
sed -n 's/^SUREFOOT_API .* \(surefoot_[a-z_]*\)(.*/\1/p' "$2"/include/surefoot/c/*.h | sort | diff "$2/exports.txt" -
