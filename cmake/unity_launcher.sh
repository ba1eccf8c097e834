#!/usr/bin/env bash
# unity_launcher.sh COMPILER COMPILER_ID COMMAND... runs a compile command of a unity build. CMake joins sources blindly,
# which breaks as soon as two have a local name in common. This compiles them in batches that agree, and joins the objects.
set -euo pipefail
# shellcheck source=scripts/batches.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/batches.sh"

compiler=$1
# In a batch, one source's names would be said to shadow another's, and its local types to be in a header.
batch_flags=(-Wno-shadow)
[[ $2 != GNU ]] || batch_flags+=(-Wshadow=local -Wno-subobject-linkage)
shift 2
unity=${*: -1}
[[ $unity == */Unity/unity_* ]] || exec "$@"

command=() dependencies=/dev/null
while [[ $# -gt 0 ]]; do
  case $1 in
    -o) object=$2 && shift ;;
    -MF) dependencies=$2 && shift ;;
    -c) shift ;;
    *) command+=("$1") ;;
  esac
  shift
done

objects=()
compile() {
  local part=$object.${#objects[@]} input=() source
  # No file is written for a batch, so a compiler cache knows it again in another build folder.
  for source in "${@:1:$#-1}"; do input+=(-include "$source"); done
  [[ $# -eq 1 ]] || input+=("${batch_flags[@]}")
  "${command[@]}" "${input[@]}" -MF "$part.d" -o "$part.o" -c "${*: -1}" || return 1
  objects+=("$part.o")
  cat "$part.d" >>"$dependencies"
}

: >"$dependencies"
mapfile -t sources < <(sed -n 's/^#include "\(.*\)"$/\1/p' "$unity")
batches=$(batches_of "${sources[@]}")
while IFS=$'\t' read -r -a batch; do in_halves compile "${batch[@]}"; done <<<"$batches"
"$compiler" -r -nostdlib -o "$object" "${objects[@]}"
rm "${objects[@]}"
