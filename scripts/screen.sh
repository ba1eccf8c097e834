# shellcheck shell=bash
# Drives a window of the command with real presses, on a display of its own. It is sourced after setup.sh, not run.

# await WHAT COMMAND... runs the command until it succeeds, for as long as a loaded machine could need.
await() {
  local end=$((SECONDS + 120))
  until "${@:2}" >/dev/null 2>&1; do
    if [[ $SECONDS -gt $end ]] || { [[ -n $window ]] && ! kill -0 "$window" 2>/dev/null; }; then
      [[ -z $window ]] || cat told >&2
      fail "gave up waiting for $1"
    fi
    sleep 0.1
  done
}

await_title() { await "the title '$1'" xdotool search --name "$1 - Surefoot"; }

close_screen() {
  local process
  for process in $window $screen; do
    if kill "$process" 2>/dev/null; then wait "$process" || :; fi
  done
  rm -rf "$work"
}

# open_screen WxH also goes to an empty folder. Both last until the script ends.
open_screen() {
  work=$(mktemp -d) window='' screen_size=$1
  cd "$work" || exit
  Xvfb -displayfd 3 -nolisten tcp -noreset -ardelay 600000 -fbdir . -screen 0 "${1}x24" 3>display 2>/dev/null &
  screen=$!
  trap close_screen EXIT
  await Xvfb grep -q . display
  DISPLAY=:$(<display)
  export DISPLAY XDG_STATE_HOME=$work
  unset WAYLAND_DISPLAY SDL_VIDEODRIVER
}

# open_window TITLE COMMAND...
open_window() {
  "${@:2}" --size "$screen_size" --max-fps 20 2>told &
  window=$!
  await_title "$1"
}

# press TITLE WORDS_FOR_XDOTOOL...
press() {
  xdotool "${@:2}"
  await_title "$1"
}

window_is_gone() { ! kill -0 "$1"; }

close_window() {
  local process=$window
  xdotool key ctrl+q
  window=''
  await "the window to close" window_is_gone "$process"
  wait "$process" || fail "the command failed: $(<told)"
}
