# shellcheck shell=bash
# What the scripts share: installing what is missing, configuring and building. It is sourced, not run.
# Everything here writes to standard error and leaves standard input alone, since both streams belong to the product.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
peers=$root/build/peers

# What it is needed for, the Debian package, and the command or header by which it is known. One with a
# dash has neither, and is looked for only where there is apt.
packages=(
  'build g++ c++'
  'build cmake cmake'
  'build ninja-build ninja'
  'build libhwy-dev hwy/highway.h'
  'build nlohmann-json3-dev nlohmann/json.hpp'
  'build libutfcpp-dev utf8cpp/utf8.h'
  'build libfast-float-dev fast_float/fast_float.h'
  'build libdraco-dev draco/compression/decode.h'
  'build libmeshoptimizer-dev meshoptimizer.h'
  'build libpng-dev png.h'
  'build libstb-dev stb/stb_image.h'
  'build libwebp-dev webp/decode.h'
  'build pkg-config pkg-config'
  'build esbuild esbuild'
  'build libcli11-dev CLI/CLI.hpp'
  'build libfmt-dev fmt/format.h'
  'build libgtest-dev gtest/gtest.h'
  'build libqhull-dev libqhull_r/qhull_ra.h'
  'graphics libsdl2-dev SDL2/SDL.h'
  'graphics libepoxy-dev epoxy/gl.h'
  'graphics libegl-dev EGL/egl.h'
  'graphics libimgui-dev imgui/imgui.h'
  'graphics libgl1-mesa-dri -'
  'graphics libglx-mesa0 -'
  'graphics libegl-mesa0 -'
  'graphics fonts-quicksand -'
  'graphics fonts-noto-core -'
  'graphics fonts-wqy-microhei -'
  'screen xvfb Xvfb'
  'screen xauth xauth'
  'screen xdotool xdotool'
  'pictures netpbm xwdtopnm'
  'pictures pngquant pngquant'
  'peers libbullet-dev bullet/LinearMath/btScalar.h'
  'fuzz clang clang++'
  'fuzz libclang-rt-dev fuzzer/FuzzedDataProvider.h'
  'matrix clang clang++'
  'matrix g++-aarch64-linux-gnu aarch64-linux-gnu-g++'
  'matrix qemu-user qemu-aarch64'
  'debian debootstrap -'
  'debian rsync rsync'
  'deb dpkg-dev dpkg-shlibdeps'
  'deb file file'
  'consumers git git'
  'consumers g++-mingw-w64-x86-64-posix x86_64-w64-mingw32-g++-posix'
  'javascript npm npm'
  'javascript xz-utils xz'
  'browser chromium chromium'
  'lint git git'
  'lint clang-format clang-format'
  'lint clang-tidy clang-tidy'
  'lint python3 python3'
  'lint npm npm'
  'lint shellcheck shellcheck'
)

# The libraries that the benchmark runs beside ours, as conda-forge names them. Bullet comes from Debian.
peer_packages=(jolt-physics=5.5 embree=4)

say() { printf 'surefoot: %s\n' "$*" >&2; }
fail() { say "$@" && exit 2; }
have() { command -v "$1" >/dev/null; }
have_apt() { have apt-get && have dpkg-query; }
jobs_at_once() { echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}"; }

# is_present PACKAGE COMMAND_OR_HEADER
is_present() {
  if [[ $2 != *.h && $2 != *.hpp && $2 != - ]]; then
    have "$2"
  elif have_apt; then
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
  elif [[ $2 != - ]]; then
    printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$2" | c++ -E -x c++ - >/dev/null 2>&1
  fi
}

apt_install() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if [[ $(id -u) == 0 ]]; then
    say "installing $*"
  elif have sudo; then
    say "installing through sudo: $*"
    as_root=(sudo "${as_root[@]}")
  else
    fail "packages are missing and there is no sudo. As root, run: apt-get install $*"
  fi
  # One broken source fails the update, though the packages may well come from another.
  "${as_root[@]}" apt-get update -qq || say "the package lists could not all be updated; trying with those at hand"
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@" || fail "could not install $*"
} </dev/null >&2

# install_packages PURPOSE...
install_packages() {
  [[ -z ${SUREFOOT_SKIP_SETUP:-} ]] || return 0
  local entry purpose package sign missing=() described=''
  for entry in "${packages[@]}"; do
    read -r purpose package sign <<<"$entry"
    if [[ " $* " == *" $purpose "* ]] && ! is_present "$package" "$sign"; then
      missing+=("$package")
      described+=$'\n'"  $sign (Debian's $package)"
    fi
  done
  [[ -n $described ]] || return 0
  have_apt || fail "install these, or set SUREFOOT_SKIP_SETUP=1 if CMake can find them:$described"
  apt_install "${missing[@]}"
}

# install_graphics PURPOSE... returns 1 if they cannot be had, since all but the window and pictures works without.
# CMake looks for packages only when it configures, so `build` does that again in a folder that is older than they are.
install_graphics() {
  [[ -z ${SUREFOOT_SKIP_SETUP:-} ]] || return 0
  if (install_packages "$@"); then
    graphics_stamp=${packages[*]}
    return 0
  fi
  say "going on without some of the packages for graphics"
  return 1
}

# install_from_conda FOLDER PACKAGE... returns 1 if they are missing and there is nothing to install them with.
install_from_conda() {
  local wanted="${*:2}" stamp=$1/surefoot-installed installer
  [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return 0
  for installer in micromamba mamba conda; do
    have "$installer" || continue
    say "installing $wanted from conda-forge into $1"
    rm -rf "$1"
    "$installer" create -q -y -p "$1" --override-channels -c conda-forge "${@:2}" ||
      fail "$installer could not install $wanted"
    echo "$wanted" >"$stamp"
    return 0
  done
  return 1
} </dev/null >&2

install_peers() { install_from_conda "$peers" "${peer_packages[@]}"; }

# install_node_modules FOLDER
install_node_modules() {
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    npm ci --prefix "$1" --no-audit --no-fund --loglevel=error
} </dev/null >&2

# configure PRESET FOLDER [CMAKE_OPTION...] prepares build/FOLDER. CMake's words are shown only if it fails.
configure() {
  local log
  log=$(cmake -S "$root" --preset "$1" -B "$root/build/$2" "${@:3}" 2>&1 </dev/null) && return 0
  echo "$log" >&2
  fail "could not configure build/$2"
}

without_idle_chatter() { grep --line-buffered -vE 'Re-checking globbed|no work to do' || :; }

# build PRESET FOLDER TARGET [CMAKE_OPTION...] configures where needed, and says nothing if there is nothing to do.
build() {
  local folder=$root/build/$2 stamp=''
  mkdir -p "$folder"
  if [[ -f $folder/.graphics ]]; then stamp=$(<"$folder/.graphics"); fi
  {
    # Two commands of one pipeline start together, and must not both write the same files.
    if have flock; then flock 9; fi
    if [[ $# -gt 3 || ! -f $folder/build.ninja || ${graphics_stamp:-$stamp} != "$stamp" ]]; then
      configure "$1" "$2" "${@:4}"
      echo "${graphics_stamp:-}" >"$folder/.graphics"
      if [[ -f $folder/graphics-left-out.txt ]]; then say "$(<"$folder/graphics-left-out.txt")"; fi
    fi
    cmake --build "$folder" --target "$3" --parallel "$(jobs_at_once)" 9>&- | without_idle_chatter 9>&- ||
      fail "could not build $3 in build/$2"
  } 9>"$folder/.lock" </dev/null >&2
}
