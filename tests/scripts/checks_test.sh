#!/usr/bin/env bash
# checks_test.sh CLAIM checks one claim about the scripts that guard the goldens, in a copy of them.
set -euo pipefail

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$work"' EXIT
cp -R "$project/scripts" "$work/"
cd "$work"
mkdir -p bin build/dev tests/replay
export SUREFOOT_SKIP_SETUP=1

refute() { echo "$1" && cat said && exit 1; }
has() { grep -q -- "$1" said || refute "it did not say: $1"; }

# exits_with STATUS COMMAND...
exits_with() {
  local status=0
  "${@:2}" >said 2>&1 || status=$?
  [[ $status == "$1" ]] || refute "the status is $status, not $1"
}

# matrix_says KERNELS FLUSH... stands in for the build, and for its program.
matrix_says() {
  printf '#!/bin/sh\n' >bin/cmake
  printf '#!/bin/sh\ncat "%s/rows"\n' "$work" >build/dev/matrix_cells
  chmod +x bin/cmake build/dev/matrix_cells
  touch build/dev/build.ninja
  local kernels flush
  for kernels in $1; do
    for flush in "${@:2}"; do printf 'GCC 12.2\tyes\t%s\t%s\t%s\t9\tsame\n' "$(uname -m)" "$kernels" "$flush"; done
  done >rows
}

case $1 in
  CatchGoldensThatChangeWithoutTheVersion)
    cp -R "$project/tests/replay/golden" tests/replay/
    sed -i.old 's/^7,[0-9a-f]\{8\},/7,00000000,/' tests/replay/golden/hills.recording
    exits_with 1 scripts/goldens --check
    has 'hashes of hills.recording changed.*raise the number'
    sed -i.old 's/^simulation /&99/' tests/replay/golden/hills.recording
    exits_with 1 scripts/goldens --check
    has 'hills.recording is not in the ledger'
    ;;
  FailAMatrixThatDidNotRunAsItClaims)
    export PATH=$work/bin:$PATH SUREFOOT_RECORDINGS=$work
    matrix_says 'SCALAR SSE4 AVX2 AVX3 NEON' off on
    exits_with 0 scripts/matrix gcc
    echo 'exit 1' >>build/dev/matrix_cells
    exits_with 1 scripts/matrix gcc
    matrix_says 'SCALAR SSE4 AVX2 AVX3 NEON' off off
    exits_with 1 scripts/matrix gcc
    has 'flush-to-zero on'
    matrix_says AVX2 off on
    exits_with 1 scripts/matrix gcc
    has 'did not run as'
    ;;
  *) echo "there is no such claim" && exit 1 ;;
esac
