#!/usr/bin/env bash
# libraries_test.sh CLAIM checks one claim about configuring with a library that is too old or broken. The library is a
# stand-in, in a prefix that CMake searches first.
set -euo pipefail

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# write FILE LINE...
write() {
  mkdir -p "$(dirname "$work/prefix/$1")"
  printf '%s\n' "${@:2}" >"$work/prefix/$1"
}

# package NAME VERSION
package() {
  write "lib/cmake/$1/$1-config.cmake"
  write "lib/cmake/$1/$1-config-version.cmake" "set(PACKAGE_VERSION $2)" 'set(PACKAGE_VERSION_COMPATIBLE TRUE)'
}

# exits_with STATUS [CMAKE_OPTION...] configures. CMake wraps its messages, so they are joined into one line.
exits_with() {
  local status=0
  "${CMAKE_PROGRAM:-cmake}" -S "$project" -B "$work/build" -G Ninja -DCMAKE_CXX_COMPILER="${COMPILER:-c++}" \
    -DCMAKE_PREFIX_PATH="$work/prefix" -DSUREFOOT_BUILD_TESTS=OFF "${@:2}" >"$work/log" 2>&1 || status=$?
  messages=$(tr -s ' \n' ' ' <"$work/log")
  [[ $status == "$1" ]] || refute "the status is $status, not $1"
}

refute() { echo "$1" && cat "$work/log" && exit 1; }
says() { [[ $messages == *"$1"* ]] || refute "it does not say: $1"; }

# The command must be left with no use of the library.
command_lacks() {
  local commands
  commands=$(ninja -C "$work/build" -t commands surefoot_cli)
  [[ $commands == *apps/cli/sim.cpp* && $commands == *apps/cli/check.cpp* ]] || refute "sim and check are not built"
  [[ $commands != *"$1"* ]] || refute "the command is built with $1"
}

skip_without_graphics() { pkg-config --exists epoxy egl stb sdl2 || exit 77; }

case $1 in
  ConfiguringNamesAnOldHighway)
    package hwy 0.17.0
    exits_with 1
    says 'needs Highway 1.0 or later'
    says 'has 0.17.0'
    ;;
  ConfiguringNamesAnOldHighwayThatIsOnlyHeaders)
    write include/hwy/highway.h '#define HWY_MAJOR 0' '#define HWY_MINOR 16' '#define HWY_PATCH 0'
    for option in -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON -DSUREFOOT_HIGHWAY_HEADERS="$work/prefix/include"; do
      exits_with 1 "$option"
      says "needs Highway 1.0 or later, and $work/prefix/include"
      says 'has 0.16.0'
    done
    ;;
  ConfiguringNamesAnOldMeshoptimizer)
    package meshoptimizer 0.14
    exits_with 1 -DSUREFOOT_BUILD_GRAPHICS=OFF
    says 'needs meshoptimizer 0.17 or later'
    ;;
  ConfiguringLeavesOutOnlyTheWindowForAnUnusableDearImGui)
    skip_without_graphics
    for version in 1.85 1.93.0 1.90.1; do
      write include/imgui.h "#define IMGUI_VERSION \"$version\"" '#error This header is broken.'
      exits_with 0 -DSUREFOOT_IMGUI_LIBRARY=imgui
      says 'Leaving out the window and the editor: Dear ImGui'
      says "$version"
      command_lacks libsurefoot_window
      [[ $(ninja -C "$work/build" -t commands surefoot_cli) == *libsurefoot_render* ]] || refute "the renderer is gone"
    done
    ;;
  ConfiguringLeavesOutTheRendererForAnUnusableEpoxy)
    skip_without_graphics
    write lib/pkgconfig/epoxy.pc 'Name: epoxy' 'Description: broken' 'Version: 1.5' 'Libs: -lno_such_epoxy'
    exits_with 0
    says 'Leaving out the renderer, the window and the editor: epoxy'
    command_lacks epoxy
    ;;
  *) echo "there is no such claim" && exit 1 ;;
esac
