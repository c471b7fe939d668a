-- Plays The Descent through the controls alone. A test appends this to the game's script, and records the input.
-- luacheck: read globals gate_of
local game_tick = on_tick

local function press(controls) world.run { input = controls } end
local function sign(value) return value > 0 and 1 or value < 0 and -1 or 0 end

local function nearest_foe(me)
  for _, other in ipairs(world.actors()) do
    local is_harmless = other.kind == "player" or other.kind == "firefly" or other.kind == "lit bomb"
    if not is_harmless and math.abs(other.x - me.x) < 13 and math.abs(other.y - me.y + 2) < 12 then return other end
  end
end

-- Runs, jumps and digs toward a place for the waist, and returns whether it is there.
local function head_for(me, x, y, slack)
  local across, down = x - me.x, y - (me.y - 4)
  if math.abs(across) < (slack or 5) and math.abs(down) < (slack or 12) then return true end
  local foe = nearest_foe(me)
  local is_stuck = math.abs(me.vx) < 0.3 and math.abs(me.vy) < 0.5
  local climbs = (down < -8 or is_stuck and down < 8 and world.tick % 200 > 150) and world.tick % 50 < 44
  press { move = math.abs(across) > 1 and math.max(-1, math.min(1, across / 4)) or 0, down = me.swimming and down > 4,
    jump = climbs or me.vy > 2.5, gear = "pick", use = foe ~= nil or is_stuck,
    aim = foe and { foe.x, foe.y - 2 } or math.abs(across) < 3 and { me.x, me.y + 30 * sign(down) } or { x, y } }
end

-- Each step returns true when it is done.
local function go(u, v, slack)
  return function(me, gate)
    local x, y = gate.at(u, v)
    return head_for(me, x, y, slack)
  end
end
local function use(gear, u, v, is_done)
  return function(me, gate)
    local foe = nearest_foe(me)
    press { gear = foe and "pick" or gear, use = gear ~= nil or foe ~= nil, jump = me.swimming,
      aim = foe and { foe.x, foe.y - 2 } or { gate.at(u, v) } }
    return is_done(me, gate, world.tick - state.bot.since)
  end
end
local function after(ticks) return function(_, _, spent) return spent >= ticks end end
local function wait(is_done) return use(nil, 0, 0, is_done) end

local function break_the_cistern(_, gate)
  press { jump = world.tick % 120 < 80, use = true, aim = { gate.at(30, -60) } }
  return gate.count("water", -10, -70, 38, -32) < 1850
end

local GATES = {
  { go(0, -5), go(0, 36) },
  { go(56, -117, 2), wait(after(12)), use("bomb", 44, -116, after(2)), go(70, -117), wait(after(200)),
    wait(function(_, gate) return gate.count("water", -40, -106, 34, -48) < 400 end), go(45, -56), go(0, -52), go(0, 36) },
  { go(70, -5), use("scoop", 58, 3, function(me) return me.flask_cells > 70 end), go(20, -5), go(-14, -5, 3),
    use("pour", -30, 0, function(me) return me.flask_cells == 0 end), go(24, -5),
    wait(function(_, gate) return gate.count("iron", -9, -4, 9, 26) == 0 end), wait(after(400)), go(0, 36) },
  { go(66, -51), go(66, -5, 3), go(0, -5), go(0, 36) },
  { go(36, -5, 2), break_the_cistern, go(104, -5), wait(after(900)), go(0, -3), go(0, 36) },
}

function on_tick(tick)
  game_tick(tick)
  local me = world.player()
  if not me or state.is_over then return end
  local bot = state.bot or { level = 1, point = 1, step = 1, since = 0 }
  state.bot = bot
  local way = state.ways[bot.level]
  if not way then return head_for(me, 200, world.height - 34, 0) end
  if way[bot.point] then
    local is_there = head_for(me, way[bot.point], way[bot.point + 1] + 4)
    if is_there or tick - bot.since > 300 and way[bot.point + 2] then bot.point, bot.since = bot.point + 2, tick end
  elseif GATES[bot.level][bot.step](me, gate_of(bot.level)) then
    bot.step, bot.since = bot.step + 1, tick
    if not GATES[bot.level][bot.step] then bot.level, bot.point, bot.step = bot.level + 1, 1, 1 end
  end
end
