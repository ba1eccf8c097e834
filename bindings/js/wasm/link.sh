#!/usr/bin/env bash
# link.sh EXPORTS HOST_LIBRARY LIBRARY... makes main.wasm and levels.wasm in the present folder.
#
# Reading and playing levels is as much code as all the rest, and many games never use it. So the module is linked whole
# and then cut in two. The second part shares the first one's memory and table, and is fetched when a file is loaded.
set -euo pipefail

exports=$1
libraries=(--whole-archive "$2" --no-whole-archive "${@:3}")
system=$(em-config CACHE)/sysroot/lib/wasm32-emscripten
features=(--enable-{simd,exception-handling,bulk-memory,sign-ext,nontrapping-float-to-int,mutable-globals,reference-types})

# em++ would choose kinds of libc and libc++ that do not come ready-built, and take minutes to compile them.
embuilder build crt1_reactor lib{standalonewasm-memgrow,stubs,emmalloc,c++abi-legacyexcept,unwind-legacyexcept} 2>system.log ||
  { cat system.log >&2 && exit 1; }
libraries+=("$system/crt1_reactor.o" -L "$system"
  -l{standalonewasm-memgrow,stubs,noexit,c-debug,emmalloc,compiler_rt,c++-noexcept,c++abi-legacyexcept,unwind-legacyexcept})

# link NAME takes the functions to export from its input, and lists all those that they need in NAME.txt.
link() {
  local wanted
  mapfile -t wanted
  wasm-ld -o "$1.wasm" "${libraries[@]}" "${wanted[@]/#/--export=}" --export={malloc,free} --entry=_initialize \
    --wrap=pow --allow-undefined-file=imports.txt \
    --stack-first -z stack-size=$((1 << 20)) --max-memory=$((1 << 31)) --no-demangle --keep-section=name --strip-all
  "$EM_BINARYEN_ROOT/bin/wasm-opt" "${features[@]}" --quiet --print-function-map "$1.wasm" | cut -d : -f 2- >"$1.txt"
}

echo emscripten_notify_memory_growth >imports.txt
# JavaScript has no use for an allocator hook, and makes its queries through surefoot_query_*.
grep -vE '^surefoot_(set_allocator|world_(cast|overlap|closest_point|object_at))' "$exports" >exports.txt
link whole <exports.txt
grep -vE '^surefoot_(files_|game_|level_|mesh_list|mesh_load)' exports.txt | link needed
# Local functions that share a name are told apart by a number, which differs between the links. All of them stay.
awk '{ name = $0; sub(/_[0-9]+$/, "", name) } NR == FNR { needed[name]; next } !(name in needed)' needed.txt whole.txt >split.txt

"$EM_BINARYEN_ROOT/bin/wasm-split" "${features[@]}" --quiet whole.wasm --split-funcs=@split.txt -o1 main.part -o2 levels.part
# Inlining a large function into its only caller saves a few bytes, but the result compresses worse.
for part in main levels; do
  "$EM_BINARYEN_ROOT/bin/wasm-opt" "${features[@]}" -Oz --converge --low-memory-unused --zero-filled-memory \
    --one-caller-inline-max-function-size=20 "$part.part" -o "$part.wasm"
done
