-- Moon Lander
-- Set a ship down on a pad before its fuel runs out. Its exhaust blows the dust about.

game.lock()
game.steer()

local PADS = { { x = 110, width = 64, points = 200 }, { x = 330, width = 44, points = 500 },
  { x = 545, width = 30, points = 1000 } }
local TANK = 700        -- ticks of thrust
local SAFE_SPEED = 0.45 -- cells a tick

local function ground_at(x)
  return 270 + 60 * math.noise(x / 130, 0.5) + 16 * math.noise(x / 34, 0.5, 1) + 4 * math.noise(x / 9, 0.5, 2)
end

local function box(material, x0, y0, x1, y1, body)
  world.run { shape = "box", from = { x0, y0 }, to = { x1, y1 }, material = material, body = body }
end

function on_start()
  world.run { set = { gravity = { 0, 0 }, sky = "night", debris = false } }
  local tops = {}
  for x = 0, world.width - 1 do tops[x] = ground_at(x) end
  world.generate(function(x, y)
    local depth = y - tops[x]
    return depth > 30 + 12 * math.noise(x / 20, y / 20) and "basalt" or depth > 3 and "pumice" or depth > 0 and "moon dust"
  end)
  for _, pad in ipairs(PADS) do
    local half, y = pad.width // 2, math.floor(ground_at(pad.x)) - 6
    box("empty", pad.x - half - 6, 0, pad.x + half + 6, y)
    box("concrete", pad.x - half, y, pad.x + half, y + 40)
    box("glow crystal", pad.x - half, y, pad.x - half + 2, y + 2)
    box("glow crystal", pad.x + half - 2, y, pad.x + half, y + 2)
  end
  box("titanium", 53, 30, 67, 38, true)
  world.run { shape = "disc", at = { 60, 28 }, radius = 5, material = "gold", body = true }
  for side = -1, 1, 2 do
    world.run { shape = "line", from = { 60 + 6 * side, 37 }, to = { 60 + 9 * side, 43 }, radius = 1,
      material = "titanium", body = true }
  end
  world.run { shape = "disc", at = { 60, 27 }, radius = 2, colour = "#78d8ff" }
  state = { fuel = TANK, speed = 0, still = 0 }
end

local function find_ship()
  for _, body in ipairs(world.bodies()) do
    if body.cells > 150 then return body end
  end
end

local function fly(ship)
  local burns = input.jump and state.fuel > 0
  if not burns and input.move == 0 and math.abs(ship.spin) < 0.01 then return end
  local thrust = burns and 0.034 or 0
  local across, along = math.sin(ship.angle), -math.cos(ship.angle)
  world.run { shape = "disc", at = { ship.x, ship.y }, radius = 3, spin = ship.spin + (0.3 * input.move - ship.spin) / 6,
    velocity = { ship.vx + across * thrust, ship.vy + along * thrust } }
  if not burns then return end
  state.fuel = state.fuel - 1
  local function astern(cells) return { ship.x - across * cells, ship.y - along * cells } end
  world.run { shape = "line", from = astern(11), to = astern(17), radius = 1, material = "blue flame", over = "empty",
    coverage = 0.6, velocity = { ship.vx - 3 * across, ship.vy - 3 * along } }
  world.run { shape = "disc", at = astern(22), radius = 5, wind = { -4 * across, -4 * along } }
  if state.fuel % 12 == 0 then game.sound("steam", ship.x, ship.y) end
end

local function lose(why)
  state.is_over = true
  game.lose(why)
end

local function crash(ship)
  world.run { shape = "disc", at = { ship.x, ship.y }, radius = 5, material = "tnt", temperature = 1500 }
  lose(string.format("You hit at %.0f m/s. The legs take %.0f.", state.speed * 12, SAFE_SPEED * 12))
end

local function judge_landing(ship)
  for _, pad in ipairs(PADS) do
    if math.abs(ship.x - pad.x) <= pad.width / 2 and math.cos(ship.angle) > 0.9 then
      state.is_over = true
      game.score(pad.points + state.fuel)
      game.sound("chime")
      return game.win(string.format("A pad worth %d, and %d of fuel to spare.", pad.points, state.fuel))
    end
  end
  if state.fuel == 0 or math.cos(ship.angle) < 0.3 then lose("You are stranded, a long walk from the pad.") end
end

function on_tick()
  for _, pad in ipairs(PADS) do ui.label(pad.x, ground_at(pad.x) + 10, pad.points, "#ffd860") end
  if state.is_over then return end
  local ship = find_ship()
  if not ship then return lose("The ship broke up.") end
  if not state.has_begun then
    ui.title(50, 20, "A and D turn the ship, and W fires the engine. Press one to begin.")
    ui.text(50, 26, string.format("Land upright on a pad, at under %.0f m/s.", SAFE_SPEED * 12))
    if not input.jump and input.move == 0 then return end
    state.has_begun = true
    world.run { set = { gravity = { 0, 0.08 } } }
    return world.run { shape = "disc", at = { ship.x, ship.y }, radius = 3, velocity = { 0.6, 0 } }
  end
  local speed = math.sqrt(ship.vx ^ 2 + ship.vy ^ 2)
  if state.speed > SAFE_SPEED and state.speed - speed > 0.15 then return crash(ship) end
  state.speed = speed
  state.still = speed < 0.02 and not input.jump and state.still + 1 or 0
  if state.still > 40 then judge_landing(ship) end
  fly(ship)
  ui.bar(0, 0, state.fuel / TANK, "Fuel", "#b06818")
  ui.text(0, 5, string.format("%.0f m/s", speed * 12), speed > SAFE_SPEED and "#ff7060" or "#80e890")
end
