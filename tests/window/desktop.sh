#!/usr/bin/env bash
# Shares the desktop: a release that goes to another window, and a scale that has a fraction.
# shellcheck source=tests/window/common.sh
source "$(dirname "$0")/common.sh"

echo '{"width": 640, "height": 360}' >empty.json
start empty.json empty.json
point_at_cell 0 0
xdotool key space 3
await has_title 'empty.json (paused)'

# The focus goes in the middle of a stroke, and with it the release.
point_at_cell 100 100
xdotool mousedown 1
await has_title '*empty.json (paused)'
xdotool windowfocus "$(xdotool search --maxdepth 0 --name '')" sleep 1 mousemove 1599 899 mouseup 1 sleep 1
xdotool windowfocus "$window" sleep 1 key 2
click_cell 300 200
xdotool key ctrl+shift+s && answer stroke
await has_title 'stroke.scree (paused)'
quit
[[ $(stat stroke.scree counts) == *water* ]] || fail "the click after a missed release was lost"

width() { xdotool getwindowgeometry --shell "$window" | grep -oP 'WIDTH=\K.*'; }
rm "$XDG_DATA_HOME/scree/settings.json"
echo 'Xft.dpi: 120.5' >resources
XENVIRONMENT=$folder/resources start empty.json empty.json
(($(width) == 1600)) || fail "the window is $(width) wide, and not scaled up to fill the screen"
point_at_cell 0 0
quit
