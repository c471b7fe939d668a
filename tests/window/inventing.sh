#!/usr/bin/env bash
# The materials folder, with the real program: at the start, and while the game sits idle.
# shellcheck source=tests/window/common.sh
source "$(dirname "$0")/common.sh"

materials=$XDG_DATA_HOME/scree/materials
mkdir -p "$materials"
write_gunge() { printf '[gunge]\nstate = "solid"\ndensity = %s\ncolours = ["#a0e040"]\n' "$1" >"$materials/gunge.toml"; }
write_gunge 1111
echo '[unfinished' >"$materials/faulty.toml"
echo '{"legend": {"g": "gunge"}, "rows": ["ggg"]}' >gunge.json

if "$scree" run gunge.json 2>/dev/null; then fail "scree run read the user's materials"; fi
start gunge.json gunge.json
xdotool key space
await has_title "gunge.json (paused)"
sleep 1 # until it has stopped drawing frames
write_gunge 2222
await has_title "*gunge.json (paused)"
xdotool key ctrl+s
answer reloaded
await has_title "reloaded.scree (paused)"
quit

"$scree" run reloaded.scree --out reloaded.json
grep -q 'density = 2222' reloaded.json || fail "the change did not reach the open world"
