-- Flies the lander to the middle pad through the controls alone. A test appends this to the game's script.
-- luacheck: read globals find_ship ground_at PADS
local game_tick = on_tick

local function clamp(value, most) return math.max(-most, math.min(most, value)) end

function on_tick(tick)
  game_tick(tick)
  local ship = find_ship()
  if not ship then return end
  local across, height = PADS[2].x - ship.x, ground_at(PADS[2].x) - 18 - ship.y
  local lean = height < 8 and 0 or clamp(1.5 * (clamp(across / 110, 0.6) - ship.vx), 0.5)
  local sink = math.abs(across) > 12 and (height - 90) / 200 or 0.2 + height / 150
  world.run { input = { move = clamp(4 * (lean - ship.angle), 1), jump = height > 0 and ship.vy > sink } }
end
