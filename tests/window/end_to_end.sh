#!/usr/bin/env bash
# Plays the real program on an X display: picks water, paints, saves, reopens, and compares.
set -euo pipefail
scree=$1
folder=$(mktemp -d)
trap 'kill -9 "${pid-}" 2>/dev/null || true; rm -rf "$folder"' EXIT
cd "$folder"
export SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

await_title() {
    for _ in {1..300}; do
        window=$(xdotool search --onlyvisible --name ' - Scree$' 2>/dev/null) || true
        [[ -n $window && $(xdotool getwindowname "$window") == "$1 - Scree" ]] && return
        sleep 0.1
    done
    fail "the title never became '$1'"
}

point() { xdotool mousemove --window "$window" "$1" "$2"; }
stat() { "$scree" run "$1" --stats "${@:3}" | grep -oP "\"$2\":\\K(\\{[^}]*\\}|\\[.*\\]|[^,]*)"; }

# A modifier on its own does nothing, and gives the dialog the frames that it needs to take the keyboard.
answer_file_dialog() {
    xdotool key "$1" shift shift shift
    xdotool type "$2"
    xdotool key Return
}

echo '{"width": 640, "height": 360}' >empty.json
"$scree" empty.json &
pid=$!
await_title 'empty.json'
point 100 190
xdotool windowfocus "$window" key space
await_title 'empty.json (paused)'

xdotool click 1 # water, in the palette
point 408 232   # cell 100, 100
xdotool mousedown 1
point 808 232
xdotool mouseup 1
await_title '*empty.json (paused)'
answer_file_dialog ctrl+s 'my pond'
await_title 'my pond.scree (paused)'
# A disc of 113 cells, 13 across, moved by 200.
[[ $(stat 'my pond.scree' counts) == '{"water":2713}' ]] || fail "the save holds $(stat 'my pond.scree' counts)"
[[ $(stat 'my pond.scree' probes --probe 200,100) == *water* ]] || fail "the stroke is not where it was drawn"

xdotool key Delete
await_title 'Untitled (paused)'
answer_file_dialog ctrl+o 'my pond.scree'
await_title 'my pond.scree (paused)'
answer_file_dialog ctrl+shift+s 'again.json'
await_title 'again.json (paused)'
[[ $(stat again.json hash) == "$(stat 'my pond.scree' hash)" ]] || fail "the reopened world differs"

xdotool key ctrl+q
wait "$pid" || fail "the game did not quit cleanly"
