#!/bin/sh
# What the window tests share. Including it starts an Xvfb, and moves to a scratch folder that has the game's `log`.
# Every step waits for that log (MUSTER_LOG), and never for a fixed time.
set -eu

muster=${MUSTER:-$(pwd)/build/muster}
patience=${WINDOW_PATIENCE:-1200} # tenths of a second for each step
folder=$(mktemp -d)
server=
game=
clean_up() {
    # Asked politely, a game with unsaved work would wait for an answer.
    [ -z "$game" ] || kill -KILL "$game" 2>/dev/null || true
    for process in $game $server; do
        kill "$process" 2>/dev/null || true
        wait "$process" 2>/dev/null || true
    done
    rm -rf "$folder"
}
trap clean_up EXIT
trap 'exit 1' INT TERM
cd "$folder"
: >log

fail() {
    echo "window test: $1. The log:" >&2
    grep -v '^frame ' log >&2 || true
    last_frame >&2
    exit 1
}

# until_true PROCESS COMMAND...: repeats the command until it succeeds, as long as the process lives.
until_true() {
    process=$1
    shift
    tries=0
    until "$@"; do
        kill -0 "$process" 2>/dev/null || "$@" || fail "a program ended while waiting for: $*"
        tries=$((tries + 1))
        [ $tries -lt "$patience" ] || fail "gave up waiting for: $*"
        sleep 0.1
    done
}
expect() { until_true "$game" grep -q "^$1" log; }

# Moves the pointer to a place on the map, by the camera that the game said it started with.
point_at() {
    # shellcheck disable=SC2046 # two numbers
    xdotool mousemove --window "$window" $(awk -v x="$1" -v y="$2" \
        '/^ready/ { printf "%d %d", $3 + x * $6, $4 + y * $6 }' log)
}

# A test of another system has its own.
become_game() { MUSTER_USER=$folder/user SDL_VIDEODRIVER=x11 exec "$muster" "$@"; }

# start_game ARGUMENT...: sets `game` and `window`.
start_game() {
    (export MUSTER_SCALE="${scale-1}" MUSTER_LOG="${log_level:-1}" && become_game "$@") >>log 2>&1 &
    game=$!
    expect ready
    window=$(xdotool search --onlyvisible --name '^Muster$')
}

# The rest finds things by what the last frame showed, and needs log_level=widgets.
last_frame() { grep '^frame .*|$' log | tail -n 1; }

# These two print a point of the window, or nothing if the frame has no such thing.
find_widget() { # LABEL, or the name of its action
    last_frame | tr '|' '\n' | awk -F '\t' -v name="$1" '$2 == name || $3 == name { at = $1 } END { print at }'
}
find_place() { # X Y on the map, once the camera is at rest
    last_frame | awk -v x="$1" -v y="$2" '$7 == "still" { printf "%d %d", $4 + x * $6 + 0.5, $5 + y * $6 + 0.5 }'
}

# A frame that shows the pointer in a new place has taken in all earlier input, so what it shows is true.
is_pointing() {
    at=$("$@")
    [ -n "$at" ] || return 1
    last_frame | grep -q "^frame $at " && return
    # shellcheck disable=SC2086 # two numbers
    xdotool mousemove --window "$window" $at
    return 1
}
point_to() { until_true "$game" is_pointing "$@"; }

click_on() {
    point_to find_widget "$1"
    xdotool click 1
}

# click_place X Y [BUTTON]
click_place() {
    point_to find_place "$1" "$2"
    xdotool click "${3:-1}"
}

# drag_places X Y X Y
drag_places() {
    point_to find_place "$1" "$2"
    xdotool mousedown 1
    point_to find_place "$3" "$4"
    xdotool mouseup 1
}

# After the game was asked to quit.
await_exit() {
    expect quit
    wait "$game" || fail "the game ended with status $?"
    game=
}

Xvfb -displayfd 3 -screen 0 "${screen:-1400x900}x24" -nolisten tcp -noreset 3>display 2>server.log &
server=$!
until_true "$server" test -s display
DISPLAY=:$(cat display)
export DISPLAY
unset WAYLAND_DISPLAY
export SDL_AUDIODRIVER=dummy XDG_DATA_HOME="$folder/user" XDG_CONFIG_HOME="$folder/user"
# The game is kept off the desktop's message bus. libdbus leaves a block behind either way.
echo 'leak:libdbus-1' >leaks
export LC_ALL=C DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled:
export LSAN_OPTIONS="suppressions=$folder/leaks:print_suppressions=0"
