#!/usr/bin/env bash
# setup_test.sh CLAIM checks one claim about the scripts, on a copy of them whose PATH holds only stand-in tools.
set -euo pipefail

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/bin" "$work/my project/build/"{dev,bench} "$work/elsewhere"
cp -R "$project/scripts" "$work/my project/"
touch "$work/calls"
for tool in bash cat dirname env getconf grep mkdir readlink rm; do ln -s "$(command -v "$tool")" "$work/bin/"; done

# stand_in PATH [CODE] makes a tool that notes how it was called.
stand_in() {
  printf '#!/usr/bin/env bash\necho "%s $*" >>"%s"\n%s\n' "${1##*/}" "$work/calls" "${2:-}" >"$work/$1"
  chmod +x "$work/$1"
}

# debian USER_ID [MISSING_PACKAGE]
debian() {
  stand_in bin/id "echo $1"
  stand_in bin/dpkg-query "[[ \$3 != '${2:-}' ]] && echo installed"
  stand_in bin/apt-get 'cat >/dev/null; echo chatter'
}

# The variables are the stand-ins' own.
# shellcheck disable=SC2016
{
  stand_in bin/c++ '[[ $(cat) != *hwy/* ]]'
  stand_in bin/cmake 'cat >/dev/null; echo chatter'
  stand_in bin/ninja
  stand_in bin/ctest
  for tool in esbuild pkg-config Xvfb xauth xdotool; do stand_in "bin/$tool"; done
  stand_in bin/sudo 'exec "$@"'
  stand_in 'my project/build/dev/surefoot' 'echo "$PWD|$#|$1|$(cat)"; exit "${2:-0}"'
  stand_in 'my project/build/bench/surefoot_bench'
}

# exits_with STATUS SCRIPT [ARGS]
exits_with() {
  local status=0
  (cd "$work/elsewhere" && env -i PATH="$work/bin" "../my project/scripts/$2" "${@:3}") \
    <<<typed >"$work/output" 2>"$work/messages" || status=$?
  [[ $status == "$1" ]] || refute "the status is $status, not $1"
}

refute() { echo "$1" && tail -n +1 "$work"/{calls,output,messages} && exit 1; }
has() { grep -q -- "$2" "$work/$1" || refute "$1 lacks: $2"; }
lacks() { ! grep -q -- "$2" "$work/$1" || refute "$1 has: $2"; }

case $1 in
  InstallNothingWhenAllIsThere)
    debian 0
    exits_with 0 run
    lacks calls apt-get
    ;;
  InstallOnlyWhatIsMissingAndSaySo)
    debian 0 libhwy-dev
    exits_with 0 run
    has calls 'apt-get install .*recommends libhwy-dev$'
    has messages 'installing libhwy-dev$'
    lacks calls sudo
    ;;
  UseSudoWhenNotRoot)
    debian 1000 libfmt-dev
    exits_with 0 test
    has calls '^sudo .* apt-get install .* libfmt-dev$'
    has messages 'sudo: libfmt-dev'
    ;;
  GiveTheCommandWhenThereIsNoSudo)
    debian 1000 libfmt-dev
    rm "$work/bin/sudo"
    exits_with 2 run
    has messages 'apt-get install libfmt-dev'
    lacks calls apt-get
    ;;
  StopWhenAnInstallFails)
    debian 0 libfmt-dev
    stand_in bin/apt-get 'exit 100'
    exits_with 2 run
    has messages 'could not install libfmt-dev'
    lacks calls cmake
    ;;
  RunWithoutGraphicsThatCannotBeHadButNotPassTheTests)
    debian 0 libgl1-mesa-dri
    stand_in bin/apt-get 'exit 100'
    exits_with 0 run
    has messages 'going on without'
    has calls '^surefoot'
    exits_with 2 test
    lacks calls '^ctest'
    exits_with 0 test -DSUREFOOT_BUILD_GRAPHICS=OFF
    ;;
  SayWhyGraphicsWereLeftOutAndRunButNotPassTheTests)
    debian 0
    stand_in bin/cmake "echo 'Leaving out the window: too old.' >'$work/my project/build/dev/graphics-left-out.txt'"
    exits_with 0 run
    has messages 'Leaving out the window: too old'
    has calls '^surefoot'
    exits_with 2 test
    lacks calls '^ctest'
    ;;
  RefuseAFolderOfOtherFilesAsTheDebianRoot)
    debian 0
    for tool in ls realpath; do ln -s "$(command -v "$tool")" "$work/bin/"; done
    stand_in bin/unshare
    mkdir "$work/my project/build/debian13"
    touch "$work/my project/build/debian13/precious"
    exits_with 2 debian
    has messages 'is not empty'
    lacks calls unshare
    [[ -f "$work/my project/build/debian13/precious" ]] || refute "the file is gone"
    ;;
  ConfigureAnOldBuildOnceWhenGraphicsArrive)
    debian 0 libsdl2-dev
    touch "$work/my project/build/dev/build.ninja"
    exits_with 0 run
    has calls 'apt-get install .* libsdl2-dev$'
    debian 0
    exits_with 0 run
    [[ $(grep -c -- '--preset dev' "$work/calls") == 1 ]] || refute "not configured once"
    ;;
  NameWhatIsMissingOnOtherSystems)
    rm "$work/bin/ninja"
    exits_with 2 run
    has messages ninja-build
    has messages hwy/highway.h
    lacks messages fmt
    ;;
  LeaveFolderArgumentsStreamsAndStatusToTheProduct)
    debian 0 libhwy-dev
    exits_with 1 run 'a file' 1
    [[ $(<"$work/output") == "$work/elsewhere|2|a file|typed" ]] || refute "the output is not just the product's"
    has calls '--target surefoot_cli '
    ;;
  NeverRunAnOldBinaryAfterAFailedBuild)
    debian 0
    stand_in bin/cmake "[[ \$1 != --build ]]"
    exits_with 2 run
    lacks calls '^surefoot'
    ;;
  PassOptionsToCMakeAndCTest)
    debian 0
    exits_with 0 test sanitize -DA=B -R Stairs
    has calls '--preset sanitize .* -DA=B$'
    has calls '^ctest .*build/sanitize .* -R Stairs$'
    ;;
  SayHowToGetAnInstallerForThePeers)
    debian 0
    exits_with 2 bench
    has messages Miniforge
    ;;
  InstallThePeersOnce)
    debian 0
    stand_in bin/conda "mkdir '$work/my project/build/peers'"
    exits_with 0 bench
    exits_with 0 bench --json out.json
    [[ $(grep -c '^conda create .* conda-forge jolt-physics=5.5 embree=4$' "$work/calls") == 1 ]] || refute "not installed once"
    has calls '^surefoot_bench --json out.json$'
    ;;
  *) refute "there is no such claim" ;;
esac
