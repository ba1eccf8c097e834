#!/usr/bin/env bash
# tidy.sh CLANG_TIDY BUILD_FOLDER BATCH is scripts/lint's worker. It checks a line of sources with tabs between.
set -euo pipefail
# shellcheck source=scripts/batches.sh
source "$(dirname "${BASH_SOURCE[0]}")/batches.sh"

clang_tidy=("$1" --quiet -p "$2")
commands=$2/compile_commands.json
IFS=$'\t' read -r -a batch <<<"$3"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Prints the folders and macros that any of these sources is compiled with.
flags_of() {
  [[ -f $commands ]] || return 0
  grep '"command"' "$commands" | grep -F -f <(printf -- '-c %s"\n' "$@") | sed 's/ -isystem / -isystem/g; s/\\\\\\"/"/g' |
    tr ' ' '\n' | grep -E -- '^-(I|isystem).|^-D[A-Z_]+(="[^"]*"|=[0-9]+)?$' | awk '!seen[$0]++'
  dirname "$@" | sort -u | sed 's/^/-iquote/'
}

# The sources are pasted into one file that stands in for the first. Included, they would escape the checks that look
# only at the main file.
tidy() {
  [[ $# -gt 1 ]] || { "${clang_tidy[@]}" "$1"; return; }
  local source number=0 flags
  mapfile -t flags < <(flags_of "$@")
  for source in "$@"; do
    # A test is all in one unnamed namespace. With a name of its own for that, it clashes with no other.
    if [[ $source == *_test.cpp ]]; then
      sed "s/^namespace {\$/namespace test_$((++number)) {/" "$source" || return 1
    else
      cat "$source" || return 1
    fi
    # A macro makes readability-duplicate-include forget what has been included.
    printf '\n#define SUREFOOT_NEXT_SOURCE\n#undef SUREFOOT_NEXT_SOURCE\n'
  done >"$work/batch.cpp"
  printf '{"version": 0, "use-external-names": false, "roots": [{"type": "file", "name": "%s", "external-contents": "%s"}]}' \
    "$1" "$work/batch.cpp" >"$work/overlay.json"
  "${clang_tidy[@]}" "${flags[@]/#/--extra-arg=}" --vfsoverlay="$work/overlay.json" "$1"
}

in_halves tidy "${batch[@]}"
