#!/usr/bin/env bash
# tidy.sh CLANG_TIDY BUILD_FOLDER BATCH is scripts/lint's worker. It checks one line of batches_of, whose sources have the
# same flags.
set -euo pipefail
# shellcheck source=scripts/batches.sh
source "$(dirname "${BASH_SOURCE[0]}")/batches.sh"

clang_tidy=("$1" --quiet -p "$2")
IFS=$'\t' read -r -a batch <<<"$3"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The sources are pasted into one file that stands in for the first. Included, they would escape the checks that look
# only at the main file.
tidy() {
  [[ $# -gt 1 ]] || { "${clang_tidy[@]}" "$1"; return; }
  local source
  for source in "$@"; do
    cat "$source" || return 1
    # A macro makes readability-duplicate-include forget what has been included.
    printf '\n#define SUREFOOT_NEXT_SOURCE\n#undef SUREFOOT_NEXT_SOURCE\n'
  done >"$work/batch.cpp"
  printf '{"version": 0, "use-external-names": false, "roots": [{"type": "file", "name": "%s", "external-contents": "%s"}]}' \
    "$1" "$work/batch.cpp" >"$work/overlay.json"
  "${clang_tidy[@]}" --vfsoverlay="$work/overlay.json" "$1"
}

in_halves tidy "${batch[@]}"
