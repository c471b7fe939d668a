# Plays the real program, given as the first argument, on an X display. The window is at its usual size, in
# which a 640x360 world has two pixels a cell.
# shellcheck shell=bash
set -euo pipefail
scree=$1
folder=$(mktemp -d)
trap 'kill -9 "${pid-}" 2>/dev/null || true; rm -rf "$folder"' EXIT
cd "$folder"
export SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_RENDER_BATCHING=1 SDL_FRAMEBUFFER_ACCELERATION=0
export XDG_DATA_HOME=$folder/user
# The scripts click at places of the full layout, which a player with settings gets.
mkdir -p "$XDG_DATA_HOME/scree"
echo '{}' >"$XDG_DATA_HOME/scree/settings.json"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

await() {
    for _ in {1..600}; do
        "$@" && return
        sleep 0.05
    done
    fail "this never came true: $*"
}

has_title() {
    window=$(xdotool search --onlyvisible --name ' - Scree$' 2>/dev/null) &&
        [[ $(xdotool getwindowname "$window") == "$1 - Scree" ]]
}

# The title to wait for, then the program's arguments.
start() {
    "$scree" "${@:2}" &
    pid=$!
    await has_title "$1"
    xdotool windowfocus "$window"
}

quit() {
    xdotool key ctrl+q
    wait "$pid" || fail "the game did not quit cleanly"
}

point() { xdotool mousemove --window "$window" "$1" "$2"; }
point_at_cell() { point $((42 + 2 * $1)) $((72 + 2 * $2)); }

click_cell() {
    point_at_cell "$1" "$2"
    xdotool click 1
}

drag_cells() {
    point_at_cell "$1" "$2"
    xdotool mousedown 1
    point_at_cell "$3" "$4"
    xdotool mouseup 1
}

# A modifier on its own does nothing, and gives a dialog the frames that it needs to take the keyboard.
answer() {
    xdotool key shift shift shift
    xdotool type "$1"
    xdotool key Return shift shift
}

stat() { "$scree" run "$1" --stats "${@:3}" | grep -oP "\"$2\":\\K(\\{[^}]*\\}|\\[.*\\]|[^,]*)"; }
