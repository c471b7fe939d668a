#!/usr/bin/env bash
# Uses each tool, undoes, scrubs and paints while zoomed, and looks at what is saved after each.
# shellcheck source=tests/window/common.sh
source "$(dirname "$0")/common.sh"

echo '{"width": 640, "height": 360}' >empty.json
"$scree" run empty.json --out w.scree
start w.scree w.scree
xdotool key space
await has_title 'w.scree (paused)'

save() {
    await has_title '*w.scree (paused)'
    xdotool key ctrl+s
    await has_title 'w.scree (paused)'
}
holds() { [[ $(stat w.scree probes --probe "$1") == *"\"$2\""* ]] || fail "$1 is not $2: $(stat w.scree probes --probe "$1")"; }
count() { stat w.scree counts | grep -oP "\"$1\":\\K[0-9]+"; }

xdotool key 3 b && drag_cells 20 20 60 20
xdotool key 6 l && drag_cells 20 50 60 90
xdotool key 4 u shift+o && drag_cells 100 20 159 79
xdotool key 2 k && click_cell 130 50
xdotool key 0 o shift+o && drag_cells 200 20 259 79
xdotool key 8 s && drag_cells 300 50 400 50
save
holds 40,20 stone
holds 40,70 wood
holds 100,50 wall
holds 230,50 ice
holds 201,21 empty
(($(count water) == 54 * 54)) || fail "the fill covers $(count water) cells"
(($(count plant) > 30 && $(count plant) < 600)) || fail "the spray gave $(count plant) cells"

xdotool key p && click_cell 40 70
xdotool key b && click_cell 40 120
xdotool key m && drag_cells 10 10 70 30 && drag_cells 40 20 40 200
xdotool key ctrl+c ctrl+v ctrl+r && click_cell 500 200
xdotool key Escape w && click_cell 40 200
xdotool key c && click_cell 500 200
save
holds 40,120 wood
holds 40,20 empty
holds 60,200 stone
holds 500,220 stone
[[ $(stat w.scree probes --probe 40,200) =~ temperature\":([3-9][0-9]|[0-9]{3}) ]] || fail "heat did not warm"
[[ $(stat w.scree probes --probe 500,200) =~ temperature\":(-|1?[0-9]\.) ]] || fail "cool did not cool"

xdotool key 1 u && drag_cells 200 200 209 209
xdotool key 7 && drag_cells 210 200 219 209
xdotool key y && drag_cells 205 205 215 205
xdotool key a && drag_cells 210 205 300 150
save
[[ $(count sand) == 100 && $(count oil) == 100 ]] || fail "stirring or grabbing lost cells"
[[ $(stat w.scree probes --probe 300,150) =~ sand|oil ]] || fail "nothing was carried"

xdotool key d b && click_cell 230 50
xdotool key shift+t && click_cell 230 50 && answer 'Cold, 100%'
xdotool key ctrl+f && answer spout && click_cell 400 300
xdotool key j && click_cell 400 300
answer lava
save
"$scree" run w.scree --out w.json --ticks 30
grep -q '"text":"Cold, 100%"' w.json || fail "the sign is missing"
grep -q '"colour":' w.json || fail "the decoration is missing"
grep -q '"legend".*"lava"' w.json || fail "the spout does not pour lava"

before=$(stat w.scree hash)
xdotool key Delete ctrl+z ctrl+z
save
[[ $(stat w.scree hash) != "$before" ]] || fail "undo did nothing"
xdotool key ctrl+y
save
[[ $(stat w.scree hash) == "$before" ]] || fail "redo did not bring the world back"

first=$(stat w.scree tick)
xdotool key --repeat 40 n
point 1200 17 && xdotool click 1 key ctrl+shift+s && answer scrubbed
await has_title 'scrubbed.scree (paused)'
tick=$(stat scrubbed.scree tick)
((tick >= first && tick < first + 39)) || fail "the timeline went to tick $tick"
[[ $(stat scrubbed.scree hash) == "$(stat w.scree hash --ticks $((tick - first)))" ]] || fail "the past has changed"

# Three notches make it six pixels a cell, and the pan then moves it by ten cells.
xdotool key 4 b && point_at_cell 460 60
xdotool keydown ctrl click --repeat 3 4 keyup ctrl keydown space mousedown 1 mousemove_relative 60 0 mouseup 1 keyup space
xdotool mousemove_relative 123 3 click 1
await has_title '*scrubbed.scree (paused)'
xdotool key ctrl+shift+s && answer zoomed
await has_title 'zoomed.scree (paused)'
[[ $(stat zoomed.scree probes --probe 474,60 --probe 486,60 --probe 488,60) == *wall*wall*empty* ]] ||
    fail "painting while zoomed missed"
quit
