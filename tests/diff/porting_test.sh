#!/usr/bin/env bash
# porting_test.sh SUREFOOT ROOT types the commands of docs/porting.md, and holds what the page shows to what they give.
set -euo pipefail
PATH=$(dirname "$1"):$PATH
root=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cp "$root"/examples/porting/* "$folder"
cd "$folder"

awk '/^```/ { inside = /^```console$/; next } inside' "$root/docs/porting.md" >shown
grep -q '^\$ surefoot ' shown

# A command starts at "$ ", and goes on while its lines end in a backslash.
command='' status=0
while IFS= read -r line; do
  [[ -n $command || $line == '$ '* ]] || continue
  printf '%s\n' "$line"
  command+=${line#'$ '}$'\n'
  [[ $line != *\\ ]] || continue
  status=0
  eval "$command" </dev/null 2>&1 || status=$?
  command=''
done <shown >real

diff -u shown real
if ((status != 0)); then
  echo "the page's last command exits with $status"
  exit 1
fi
cmp porting.svg "$root/docs/porting.svg"
