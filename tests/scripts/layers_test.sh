#!/usr/bin/env bash
# layers_test.sh CLAIM checks one claim about cmake/layers.cmake, with the compile commands of a fresh build folder.
set -euo pipefail

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

refute() { echo "$1" && cat "$work/log" && exit 1; }

configure() {
  "${CMAKE_PROGRAM:-cmake}" -S "$project" -B "$work" -G Ninja -DCMAKE_CXX_COMPILER="${COMPILER:-c++}" \
    -DSUREFOOT_BUILD_TESTS=OFF -DSUREFOOT_BUILD_GRAPHICS=OFF >"$work/log" 2>&1 || refute "configuring failed"
}

# includes TARGET HEADER preprocesses one of the target's sources as if it began by including the header.
includes() {
  local command
  command=$(ninja -C "$work" -t commands "$1" | grep -F "/$1.dir/" | grep -F ' -c ' | tail -n 1)
  echo "#include \"$2\"" >"$work/first.hpp"
  (cd "$work" && eval "${command%% -MD *} -E first.hpp") >/dev/null 2>"$work/log"
}

allowed() { includes "$@" || refute "$1 cannot include $2"; }

# refused TARGET HEADER REASON
refused() {
  ! includes "$1" "$2" || refute "$1 can include $2"
  grep -q "may not include.*$3" "$work/log" || refute "the error does not say: $3"
}

case $1 in
  LayersRefuseAnIncludeThatGoesTheWrongWay)
    configure
    allowed surefoot_character surefoot/world.hpp
    allowed surefoot_character base/tolerances.hpp
    refused surefoot_collision surefoot/character.hpp 'character is a higher layer'
    refused surefoot_collision surefoot/surefoot.hpp 'is a higher layer'
    refused surefoot_sensors io/text.hpp 'io is a higher layer'
    refused surefoot_route game/game_data.hpp 'private to game'
    refused surefoot_cli collision/world_data.hpp collision
    ;;
  LayersAreNotBypassedByARelativeInclude)
    ! grep -rnE '#include ["<][^">]*\.\./' "$project"/{src,apps,include,bindings/c} >"$work/log" || refute "these do:"
    ;;
  *) echo "there is no such claim" && exit 1 ;;
esac
