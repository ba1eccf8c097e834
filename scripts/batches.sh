# shellcheck shell=bash
# Most of the time that a compiler or clang-tidy spends on a source goes to its headers, so it is far quicker to take
# many sources as one. This decides which. It is sourced, not run.

# batches_of SOURCE... prints a line for each batch, with tabs between its sources. Two sources are kept apart if one
# declares a name that is local to the other. One that defines a macro, as Highway's kernels do, stays alone.
# clang-format starts every such declaration in the first column. A clash that is missed costs only time: see in_halves.
batches_of() {
  awk -v most=24 '
    BEGIN { for (f = 1; f < ARGC; f++) number[ARGV[f]] = f }
    FNR == 1 { f = number[FILENAME]; is_local = 0 }
    /^# *define/ { alone[f] = 1 }
    /^namespace \{/ { is_local = 1 }
    /^\}  \/\/ namespace$/ { is_local = 0 }
    /^[[A-Za-z]/ && !/^(namespace|template|requires|TEST|INSTANTIATE)/ {
      name = $0
      while (gsub(/<[^<>]*>/, " ", name)) {}
      sub(/ *([({=;]|: ).*/, "", name)
      sub(/.*[ &*]/, "", name)
      names[f] = names[f] " " name
      if (is_local || /^static / || name == "main") local[f, name] = 1
    }
    function fits(f, b,    list, i) {
      if (size[b] >= most || alone[f]) return 0
      for (i = split(names[f], list); i > 0; i--) {
        if ((b, list[i]) in kept || ((f, list[i]) in local && (b, list[i]) in declared)) return 0
      }
      return 1
    }
    END {
      for (f = 1; f < ARGC; f++) {
        for (b = 1; b <= batches && !fits(f, b); b++) {}
        if (b > batches) batches = b
        line[b] = size[b] ? line[b] "\t" ARGV[f] : ARGV[f]
        size[b] += alone[f] ? most : 1
        for (i = split(names[f], list); i > 0; i--) {
          declared[b, list[i]] = 1
          if ((f, list[i]) in local) kept[b, list[i]] = 1
        }
      }
      for (b = 1; b <= batches; b++) print line[b]
    }' "$@"
}

# in_halves FUNCTION SOURCE... gives the function all the sources, and if it fails, each half of them in the same way.
# Only a failure on a single source is shown and counts, so a batch never invents a fault.
in_halves() {
  [[ $# -gt 2 ]] || { "$@"; return; }
  "$@" >/dev/null 2>&1 && return 0
  echo "surefoot: splitting a batch of $(($# - 1)) sources, from $2" >&2
  local half=$((($# - 1) / 2)) status=0
  in_halves "$1" "${@:2:half}" || status=1
  in_halves "$1" "${@:2+half}" || status=1
  return $status
}
