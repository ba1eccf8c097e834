#!/usr/bin/env bash
# no_graphics_test.sh CMAKE COMPILER configures a build without graphics, and looks at what it would link and include.
set -euo pipefail

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
refute() { echo "$1" && exit 1; }

"$1" -S "$project" -B "$work" -G Ninja -DCMAKE_CXX_COMPILER="$2" -DSUREFOOT_BUILD_GRAPHICS=OFF \
  -DSUREFOOT_BUILD_TESTS=OFF -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
commands=$(ninja -C "$work" -t commands surefoot_cli)
commands=${commands//"$project"/} commands=${commands//"$work"/}
[[ $commands == *HAS_RENDERER=0*HAS_WINDOW=0*play.cpp* ]] || refute "play is not told"
! grep -oE 'SDL2|epoxy|imgui|libE?GL|-lE?GL|libsurefoot_(render|window)' <<<"$commands" || refute "these are linked"

# Follows the project's own headers from each source that would be compiled.
declare -A seen=()
mapfile -t files < <(sed -n 's|^ *"file": "\(.*\)",\?$|\1|p' "$work/compile_commands.json" | grep '/apps/')
[[ ${#files[@]} -gt 20 ]] || refute "too few sources were found"
while [[ ${#files[@]} -gt 0 ]]; do
  ! grep -E '^#include <(SDL|epoxy|imgui|EGL|GL/|glm)' "${files[@]}" || refute "these are included"
  next=()
  while IFS=: read -r file line; do
    name=${line#*\"} name=${name%\"*}
    for header in "${file%/*}/$name" "$project/apps/$name"; do
      if [[ -f $header && -z ${seen[$header]:-} ]]; then seen[$header]=1 next+=("$header"); fi
    done
  done < <(grep -H '^#include "' "${files[@]}")
  files=("${next[@]}")
done
