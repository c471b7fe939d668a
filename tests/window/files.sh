#!/usr/bin/env bash
# Paints, saves, shares and reopens; then is killed with unsaved edits, and restores them.
# shellcheck source=tests/window/common.sh
source "$(dirname "$0")/common.sh"

echo '{"width": 640, "height": 360}' >empty.json
start empty.json empty.json
point 1418 182
xdotool key space
await has_title 'empty.json (paused)'

xdotool click 1 # water, in the palette
drag_cells 100 100 300 100
await has_title '*empty.json (paused)'
xdotool key ctrl+s
answer 'my pond'
await has_title 'my pond.scree (paused)'
# A disc of 113 cells, 13 across, moved by 200.
[[ $(stat 'my pond.scree' counts) == '{"water":2713}' ]] || fail "the save holds $(stat 'my pond.scree' counts)"
[[ $(stat 'my pond.scree' probes --probe 200,100) == *water* ]] || fail "the stroke is not where it was drawn"

xdotool key ctrl+shift+c ctrl+n
answer ''
await has_title 'Untitled (paused)'
xdotool key ctrl+v ctrl+s
answer pasted
await has_title 'pasted.scree (paused)'
[[ $(stat pasted.scree counts) == '{"water":2713}' ]] || fail "the share code held $(stat pasted.scree counts)"
xdotool key ctrl+o
answer 'my pond.scree'
await has_title 'my pond.scree (paused)'
xdotool key ctrl+shift+s
answer again.json
await has_title 'again.json (paused)'
[[ $(stat again.json hash) == "$(stat 'my pond.scree' hash)" ]] || fail "the reopened world differs"

xdotool key 3
click_cell 50 200
has_autosave() { compgen -G 'user/scree/autosave/*.scree' >/dev/null && grep -qs again user/scree/autosave/*.lock; }
await has_autosave
kill -9 "$pid"
wait "$pid" || true
start 'Island'
answer ''
await has_title '*again.json (paused)'
xdotool key ctrl+s
answer restored
await has_title 'restored.scree (paused)'
[[ $(stat restored.scree counts) == '{"stone":113,"water":2713}' ]] || fail "the restored world holds $(stat restored.scree counts)"

# Another program changes the file. Enter answers the question with Save as, and then takes the name that is offered.
cp pasted.scree restored.scree
xdotool key ctrl+s
answer ''
answer ''
await has_title 'restored copy.scree (paused)'
cmp -s pasted.scree restored.scree || fail "another program's work was overwritten"
quit
[[ -z $(ls -A user/scree/autosave) ]] || fail "an autosave outlived a clean exit"
