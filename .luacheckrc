std = "lua54"
max_line_length = 130
globals = { "state", "on_start", "on_tick", "on_key", "on_event" }
read_globals = { "world", "game", "ui", "input", math = { fields = { "noise" } } }
-- Definitions have names, and no bodies.
files["docs/scree.d.lua"] = { unused_args = false, globals = { "world", "game", "ui", "input", "math" } }
