-- The Descent
-- Go down through five strata of caves with a pick, a flask and three bombs, and take the Heart of the Mountain.

game.lock()

local WIDTH, CAMP, DEPTH, BAND, VAULT = 400, 70, 280, 26, 70 -- cells
local UNWOKEN = "gypsum" -- Pockets are of this until the player comes near.
local GOLD, PALE = "#ffd860", "#c8d4e8"

-- The rock and the crystal stand in for bedrock and glow crystal, which react, and so would never sleep.
local MATERIALS = [[
[deep_rock]
description = "Neither pick nor bomb marks it."
state = "solid"
density = 3300
strength = 10000
conductivity = 0
grain = "rock"
colours = ["#241c2c", "#382c44", "#4c3c58"]
[cave_crystal]
description = "Gives a cold light."
state = "solid"
density = 3600
strength = 25
grain = "crystal"
colours = ["#30b8a8", "#58e8d0", "#b0fff0"]
tags = ["glows", "permeable"]
[cold_torch]
description = "It will be lit when you come near."
state = "solid"
density = 900
strength = 100
colours = ["#604028"]
[treasure]
description = "Worth five points a piece."
state = "powder"
density = 9000
repose = 35
colours = ["#e8a820", "#ffd040", "#fff0a0"]
tags = ["glows"]
[elixir]
description = "Heals whoever finds it."
state = "solid"
density = 2000
strength = 200
colours = ["#ff5088", "#ff88b0"]
tags = ["glows"]
[bomb_cache]
description = "Holds a spare bomb."
state = "solid"
density = 2000
strength = 200
colours = ["#58d0ff", "#a0e8ff"]
tags = ["glows"]
[heartstone]
description = "What you came for."
state = "solid"
density = 2000
strength = 10000
grain = "crystal"
colours = ["#d01040", "#ff3868", "#ffb0c0"]
tags = ["glows"]
]]

local function box(material, x0, y0, x1, y1, over)
  world.run { shape = "box", from = { x0, y0 }, to = { x1, y1 }, material = material, over = over }
end
local function line(material, x0, y0, x1, y1, radius, over)
  world.run { shape = "line", from = { x0, y0 }, to = { x1, y1 }, radius = radius, material = material, over = over }
end
local function disc(material, x, y, radius, over)
  world.run { shape = "disc", at = { x, y }, radius = radius, material = material, over = over }
end
-- A torch stands in a cup, under a chimney that keeps its flame off those who pass.
local function torch(x, y)
  line("empty", x, y - 3, x, y - 7, 3)
  box("cold torch", x - 1, y, x + 1, y + 1)
  box("iron", x - 2, y, x + 2, y + 2, "empty")
end

local function top_of(level) return CAMP + (level - 1) * DEPTH end
local function level_at(y) return math.floor((y - CAMP) / DEPTH) + 1 end

-- A band of deep rock lies under each stratum, with one gate in it. A gate is built in its own coordinates, so that
-- it can be mirrored: u runs from the gate toward the middle of the world, and v down from the top of the band.
local function gate_of(level)
  local gate = { x = state.gates[level], y = top_of(level + 1) - BAND }
  local inward = gate.x < WIDTH / 2 and 1 or -1
  function gate.at(u, v) return gate.x + inward * u, gate.y + v end
  function gate.corners(u0, v0, u1, v1) return gate.x + inward * u0, gate.y + v0, gate.at(u1, v1) end
  function gate.box(material, u0, v0, u1, v1, over)
    local x0, y0, x1, y1 = gate.corners(u0, v0, u1, v1)
    box(material, x0, y0, x1, y1, over)
  end
  function gate.dome(material, u0, v0, u1)
    world.run { shape = "ellipse", from = { gate.at(u0, v0) }, to = { gate.at(u1, -v0 // 2) }, material = material }
    gate.box("deep rock", u0, 0, u1, BAND - 1)
  end
  -- Hollows out a box, and gives it a ragged roof.
  function gate.cavern(u0, v0, u1, v1)
    gate.box("stone", u0 - 8, v0 - 24, u1 + 8, v1, UNWOKEN)
    gate.box("empty", u0, v0, u1, v1)
    for u = u0 + 6, u1 - 6, 6 do
      local x, y = gate.at(u, v0 + 1)
      disc("empty", x, y, 6 + 5 * math.noise(u / 17, v0))
    end
  end
  function gate.count(material, ...) return world.count(material, gate.corners(...)) end
  function gate.label(text, u, v)
    local x, y = gate.at(u, v)
    ui.label(x, y, text, PALE)
  end
  return gate
end

-- Each stratum has its rocks, a loose material in pockets, what grows in it and what lives in it. `door` is where
-- the way down meets the gate's hall. `build` makes the hall, `wake` adds what would not keep until the player
-- came, and `tend` runs while the player is near.
local STRATA = {
  {
    name = "The Roots",
    rock = "stone", vein = "clay", pocket = "sand", carpet = "moss", torches = true,
    creatures = { rat = 4, firefly = 14, bat = 4, ["cave spider"] = 1 },
    door = { 40, -10 },
    build = function(gate)
      gate.dome("empty", -34, -38, 50)
      gate.box("clay", -8, 0, 8, BAND - 1)
      torch(gate.at(-20, -16))
    end,
    tend = function(gate) gate.label("No pick marks the dark rock. Dig through the clay.", 0, -22) end,
  },
  {
    name = "The Drowned Halls",
    rock = "limestone", vein = "slate", pocket = "water", carpet = "lichen",
    creatures = { frog = 4, ["vampire bat"] = 3, ["cave spider"] = 2 },
    door = { 170, -121 },
    build = function(gate)
      gate.box("limestone", -50, -112, 172, -1)
      gate.box("granite", -46, -112, 46, -1)
      gate.cavern(-40, -130, 172, -113)
      gate.box("empty", 47, -109, 165, -1)
      gate.box("empty", -40, -112, 34, -48)
      gate.box("water", -40, -106, 34, -48)
      for row = 0, 11 do gate.box("granite", -40, -48 - row, -19 - 2 * row, -48) end
      gate.box("empty", 35, -112, 52, -48)
      gate.box("brick", 35, -112, 39, -72)
      gate.box("wood", 37, -71, 39, -48)
      gate.box("granite", 40, -47, 53, -44)
      gate.box("brick", 52, -51, 53, -48)
      gate.box("cave crystal", 52, -53, 53, -52)
      gate.box("bomb cache", 62, -116, 65, -113)
      gate.box("brick", 53, -112, 165, -109)
      for step = 1, 3 do gate.box("granite", 47, -48 + 12 * step, 53 + 7 * step, -1) end
      gate.box("limestone", -8, -47, 8, -18)
      gate.box("empty", -8, -17, 8, BAND - 1)
      for _, u in ipairs { -13, 11 } do gate.box("cave crystal", u, -49, u + 2, -47) end
      for u = 60, 160, 50 do
        torch(gate.at(u, -132))
        gate.box("cave crystal", u, -3, u + 2, -1)
      end
    end,
    wake = function(gate)
      for v = -85, -65, 20 do world.run { spawn = "shark", at = { gate.at(v + 70, v) } } end
    end,
    tend = function(gate)
      if gate.count("water", -40, -106, 34, -48) > 2000 then
        gate.label("The way down is under the sharks. The foot of the dam is only planks.", 40, -126)
      end
    end,
  },
  {
    name = "The Old Mine",
    rock = "shale", vein = "sandstone", pocket = "gravel", carpet = "web", torches = true, timbered = true,
    creatures = { rat = 4, ["cave spider"] = 5, zombie = 2 },
    door = { 92, -10 },
    build = function(gate)
      gate.cavern(-56, -34, 92, -1)
      gate.box("empty", -9, 0, 9, 12)
      gate.box("empty", -16, 13, 16, BAND - 1)
      gate.box("wood", -11, 10, 11, 12)
      gate.box("empty", -48, 0, -24, 2)
      gate.box("cold torch", -50, 1, -49, 2)
      gate.box("empty", -50, 0, -49, 0)
      gate.box("fuse", -23, 1, -22, 14)
      gate.box("fuse", -23, 13, 11, 13)
      gate.box("empty", 40, 0, 66, 3)
      for _, u in ipairs { -8, 24, 80 } do torch(gate.at(u, -36)) end
      for _, u in ipairs { -16, 15 } do gate.box("cave crystal", u, 17, u + 1, 19) end
    end,
    wake = function(gate)
      world.run { shape = "box", from = { gate.at(-8, -2) }, to = { gate.at(8, 9) }, material = "iron", body = true }
    end,
    tend = function(gate, tick)
      if gate.count("fuse", -23, 1, -22, 14) == 0 then return end
      gate.label("Only a wooden prop holds up the iron", 0, -24)
      gate.label("A dry gutter, from flame to fuse", -37, -13)
      gate.label("Oil, for your flask", 53, -13)
      if tick % 60 == 0 and gate.count("fire", 36, -8, 70, 4) == 0 then gate.box("oil", 40, 0, 66, 3, "empty") end
    end,
  },
  {
    name = "Firedamp",
    rock = "slate", vein = "coal", pocket = "methane", carpet = "sulfur", timbered = true,
    creatures = { ["vampire bat"] = 4, ["cave spider"] = 3, wraith = 2, zombie = 2 },
    door = { 84, -55 },
    build = function(gate)
      gate.box("slate", -58, -88, 84, -1)
      gate.dome("empty", -50, -80, 50)
      gate.box("empty", 50, -64, 84, -47)
      torch(gate.at(60, -61))
      gate.box("sand", 70, -46, 80, -42)
      gate.box("shale", -8, 0, 8, BAND - 1)
      gate.box("wood", -22, -50, 22, -49)
      for u = -18, 14, 16 do gate.box("tnt", u, -56, u + 4, -51) end
      for _, u in ipairs { -30, -12, 10, 28 } do gate.box("cave crystal", u, -2, u + 2, -1) end
      gate.box("cave crystal", -2, -81, 2, -79)
    end,
    wake = function(gate) gate.box("methane", -50, -80, 50, -34, "empty") end,
    tend = function(gate)
      if gate.count("tnt", -22, -58, 22, -48) == 0 then
        state.lit_the_gas = true
      else
        gate.label("Gas behind this wall! It rises, and must not meet a flame.", 66, -68)
      end
    end,
  },
  {
    name = "The Forge",
    rock = "basalt", vein = "tuff", pocket = "lava", carpet = "obsidian", torches = true,
    creatures = { wraith = 4, ["vampire bat"] = 4, ["cave spider"] = 3 },
    door = { 112, -10 },
    build = function(gate)
      gate.cavern(-44, -28, 112, -1)
      gate.box("empty", -8, 5, 8, BAND - 1)
      gate.box("tuff", -8, 5, 8, 12)
      gate.box("empty", -30, 0, 26, 4)
      gate.box("lab glass", -12, -72, 40, -30)
      gate.box("water", -10, -70, 38, -32)
      gate.box("empty", 72, 0, 104, 3)
      torch(gate.at(88, -30))
      gate.box("cave crystal", 12, -74, 16, -71)
    end,
    wake = function(gate) gate.box("lava", -30, 1, 26, 4) end,
    tend = function(gate, tick)
      if tick % 120 == 0 then gate.box("water", 72, 0, 104, 3, "empty") end
      if gate.count("lava", -8, -2, 8, 4) > 0 then gate.label("The last gate is under the lava", 0, -14) end
    end,
  },
}

local function lay_rock(level, stratum)
  local noise, rock, vein = math.noise, stratum.rock, stratum.vein
  local top, floor = top_of(level), top_of(level + 1) - BAND
  world.generate(function(x, y)
    local rough = noise(x / 11, y / 11, 1)
    local edge = 7 + 5 * rough
    if x < edge or x > WIDTH - edge or y > floor - 2 + 3 * rough then return "deep rock" end
    local cave = noise(x / 64, y / 38, 2) + rough / 6
    if cave > 0.2 and y > top + 6 and y < floor - 8 then return nil end
    if cave < -0.6 then return UNWOKEN end
    local seam = noise(x / 70, y / 17, 3) + rough / 5
    return seam > 0.34 and vein or seam < -0.55 and "granite" or rock
  end, 0, top, WIDTH - 1, floor - 1)
end

-- The way winds from the gate above to this stratum's hall, and is returned as x, y, x, y and so on.
local function plan_way(level, stratum)
  local x, y = state.gates[level - 1] or WIDTH // 2, top_of(level) + 22
  local door_x, door_y = gate_of(level).at(table.unpack(stratum.door))
  local near, far = math.random(40, 90), WIDTH - math.random(40, 80)
  if state.gates[level] > WIDTH // 2 then near, far = WIDTH - near, WIDTH - far end
  local porch = door_x + (far > near and 30 or -30)
  local drop = door_y - y
  local turns = { { near, 0.2 + math.random() / 10 }, { far, 0.65 + math.random() / 10 }, { porch, 1 } }
  -- Under a tall hall's roof there is no room to wind.
  if drop < 160 then turns = { { WIDTH - x, 0.3 }, { x, 0.75 }, { porch, 1 } } end
  local way, top = { x, y }, y
  for _, turn in ipairs(turns) do
    local to_x, to_y = turn[1], top + drop * turn[2]
    local steps = math.max(1, math.abs(to_x - x) // 36)
    for step = 1, steps do
      local wander = step < steps and math.random(-11, 11) or 0
      table.insert(way, math.floor(x + (to_x - x) * step / steps))
      table.insert(way, math.floor(y + (to_y - y) * step / steps) + wander)
    end
    x, y = to_x, to_y
  end
  table.insert(way, door_x)
  table.insert(way, door_y)
  return way
end

-- The way is lined with rock, so that it has a floor and no pocket spills into it. Its roof rises and falls.
local function dig_way(way, stratum)
  for index = 1, #way - 3, 2 do
    local x0, y0, x1, y1 = table.unpack(way, index, index + 3)
    line(stratum.rock, x0, y0 - 6, x1, y1 - 6, 24, UNWOKEN)
    line(stratum.rock, x0, y0, x1, y1, 14, "granite")
    line(stratum.rock, x0, y0 + 12, x1, y1 + 12, 3, "empty")
  end
  for index = 1, #way - 3, 2 do
    local x0, y0, x1, y1 = table.unpack(way, index, index + 3)
    line("empty", x0, y0, x1, y1, 8)
    for share = 0, 0.99, 0.2 do
      local x, y = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
      local extra = math.max(0, 2 + 9 * math.noise(x / 45, y / 45, 4) + 3 * math.random())
      disc("empty", x, y - extra + math.random(0, 2), 8 + extra)
    end
  end
end

-- Returns the last open cell from here, going up (-1) or down (1), or nil if there is none within reach.
local function surface_from(x, y, step)
  if world.material(x, y) ~= "empty" then return nil end
  for next = y + step, y + 60 * step, step do
    local phase = world.phase(x, next)
    if phase == "solid" or phase == "powder" then return next - step end
  end
end

-- Calls `place` at that many floors or ceilings of the stratum's caves, away from its hall.
local function scatter(level, count, step, place)
  local gate = gate_of(level)
  local door_x, door_y = gate.at(table.unpack(STRATA[level].door))
  for _ = 1, 40 * count do
    local x = math.random(16, WIDTH - 16)
    local y = surface_from(x, top_of(level) + math.random(30, DEPTH - BAND - 10), step)
    if y and (y < door_y - 36 or (x - door_x) * (door_x - gate.x) > 0) then
      place(x, y)
      count = count - 1
      if count == 0 then return end
    end
  end
end

local function crystal(x, y, step)
  local material = "cave crystal"
  for _ = 1, 3 do line(material, x, y + step, x + math.random(-4, 4), y - step * math.random(2, 6), 0) end
  disc(material, x, y + step, 1)
end

local function dress_way(way, stratum)
  for index = 5, #way - 5, 2 do
    local x, y = way[index], way[index + 1]
    local roof, floor = surface_from(x, y, -1), surface_from(x, y, 1)
    local turn = index // 2 % 6
    if roof and floor and turn == 1 and stratum.timbered then
      box("wood", x, roof - 2, x + 1, floor + 2)
      box("wood", x - 6, roof - 1, x + 7, roof)
    elseif roof and floor and turn == 3 then
      -- The roof has fallen in.
      line(stratum.vein, x, roof, x + math.random(-6, 6), floor, math.random(5, 9), "empty")
      disc("gravel", x, floor - 2, 13, "empty")
    elseif floor and turn == 5 then
      disc(stratum.rock, x, floor + 13, 12)
      world.run { shape = "ellipse", from = { x - 7, floor }, to = { x + 7, floor + 7 }, material = UNWOKEN }
    elseif roof and turn % 2 == 0 then
      if stratum.torches and turn < 3 then torch(x, roof) else crystal(x, roof, -1) end
    end
  end
end

local function furnish(level, stratum)
  scatter(level, 26, -1, function(x, y)
    local length = math.random(3, 9)
    line("dripstone", x, y - 1, x, y + length, 0, "empty")
    line("dripstone", x, y - 1, x, y + length // 3, 1, "empty")
  end)
  scatter(level, 16, 1, function(x, y)
    for along = x - 7, x + 7 do
      local floor = surface_from(along, y - 5, 1)
      if floor and floor < y + 6 then box(stratum.carpet, along, floor - math.random(0, 1), along, floor) end
    end
  end)
  scatter(level, 7, 1, function(x, y) crystal(x, y, 1) end)
  scatter(level, 5, 1, function(x, y) disc("treasure", x, y - 2, 2 + level // 3, "empty") end)
  scatter(level, 2, 1, function(x, y) disc("elixir", x, y - 2, 2) end)
  scatter(level, 2, 1, function(x, y) box("bomb cache", x - 1, y - 3, x + 2, y) end)
  -- Hoards shine through the rock, for those who will dig.
  for _ = 1, 5 do
    disc("treasure", math.random(24, WIDTH - 24), top_of(level) + math.random(40, 130), 4, stratum.rock)
  end
end

local function build_camp()
  world.generate(function(x, y)
    local reach = ((x - WIDTH / 2) / 110) ^ 2 + ((y - 52) / 40) ^ 2 + math.noise(x / 14, y / 14) / 5
    if x < 7 or x > WIDTH - 7 or y < 4 then return "deep rock" end
    return y >= 58 and (y < 60 and reach < 1 and "moss" or "shale") or reach > 1 and "stone" or nil
  end, 0, 0, WIDTH - 1, CAMP - 1)
  for _, x in ipairs { 135, 225, 265 } do
    torch(x, 42)
    box("wallpaper", x, 45, x, 57)
  end
  box("empty", 245, 58, 275, 64)
  box("water", 245, 60, 275, 64)
  line("empty", WIDTH // 2, 64, WIDTH // 2, CAMP + 22, 8)
  box("wood", WIDTH // 2 - 11, 56, WIDTH // 2 + 11, 59)
  crystal(WIDTH // 2 - 6, 66, 1)
end

local function build_vault()
  local x, y = state.gates[#STRATA], top_of(#STRATA + 1)
  box("deep rock", 0, y, WIDTH - 1, y + VAULT - 1)
  box("marble", 20, y, WIDTH - 21, y + 52)
  box("empty", 26, y, WIDTH - 27, y + 44)
  for pillar = 50, WIDTH - 50, 60 do
    if math.abs(pillar - x) > 16 then box("marble", pillar - 3, y, pillar + 3, y + 8) end
    disc("treasure", pillar + 14, y + 40, 4)
  end
  box("gold", WIDTH // 2 - 12, y + 42, WIDTH // 2 + 12, y + 44)
  disc("heartstone", WIDTH // 2 - 3, y + 28, 4)
  disc("heartstone", WIDTH // 2 + 3, y + 28, 4)
  for row = 0, 7 do box("heartstone", WIDTH // 2 - 7 + row, y + 30 + row, WIDTH // 2 + 7 - row, y + 30 + row) end
end

function on_start()
  world.run { resize = { WIDTH, top_of(#STRATA + 1) + VAULT }, at = { 0, 0 } }
  world.run { set = { sky = "cave", debris = false } }
  world.run { define = MATERIALS }
  state = { gates = {}, ways = {}, level = 0, woken = 0, since = 0, treasure = 0 }
  local side = math.random(0, 1) * 2 - 1
  for level, stratum in ipairs(STRATA) do
    state.gates[level] = WIDTH // 2 + side * math.random(100, 125)
    side = -side
    lay_rock(level, stratum)
  end
  for level, stratum in ipairs(STRATA) do
    state.ways[level] = plan_way(level, stratum)
    dig_way(state.ways[level], stratum)
    local x, y = state.ways[level][1], top_of(level)
    if level > 1 then world.run { shape = "ellipse", from = { x - 36, y - 8 }, to = { x + 36, y + 30 }, material = "empty" } end
  end
  for level, stratum in ipairs(STRATA) do
    box("deep rock", 0, top_of(level + 1) - BAND, WIDTH - 1, top_of(level + 1) - 1)
    stratum.build(gate_of(level))
    dress_way(state.ways[level], stratum)
    furnish(level, stratum)
    local x, y = gate_of(level).at(table.unpack(stratum.door))
    if level > 2 then disc("elixir", x, (surface_from(x, y, 1) or y) - 2, 2) end
  end
  build_camp()
  build_vault()
  world.run { set = { debris = true } }
  world.run { spawn = "player", at = { 160, 57 } }
  world.run { equip = { bombs = 3 } }
end

local function wake(level)
  local stratum = STRATA[level]
  box(stratum.pocket, 0, top_of(level), WIDTH - 1, top_of(level + 1), UNWOKEN)
  if stratum.wake then stratum.wake(gate_of(level)) end
  for kind, count in pairs(stratum.creatures) do
    scatter(level, count, 1, function(x, y) world.run { spawn = kind, at = { x, y } } end)
  end
end

local function announce(text, player)
  state.note = { text = text, x = player.x, y = player.y - 12, tick = world.tick }
  game.sound("chime")
end

-- Takes what the player touches of a material, and returns how many cells that was.
local function take(material, player, reach)
  local x, y = player.x, player.y
  if world.count(material, x - 4, y - 11, x + 4, y + 3) == 0 then return 0 end
  local cells = world.count(material, x - reach, y - reach - 5, x + reach, y + reach)
  box("empty", x - reach, y - reach - 5, x + reach, y + reach, material)
  return cells
end

local function collect(player)
  local pieces = take("treasure", player, 7)
  state.treasure = state.treasure + 5 * pieces
  if pieces > 0 then announce("+" .. 5 * pieces, player) end
  if take("elixir", player, 10) > 0 then
    world.run { equip = { health = math.min(1, player.health + 0.5) } }
    announce("Healed", player)
  end
  if take("bomb cache", player, 10) > 0 then
    world.run { equip = { bombs = player.bombs + 1 } }
    announce("A bomb", player)
  end
end

local function clock(tick) return string.format("%d:%02d", tick // 3600, tick // 60 % 60) end

local function finish(player, tick)
  local haste = math.max(0, 15 * 60 - tick // 60) * 2
  local care = (state.lit_the_gas and 0 or 500) + 100 * player.bombs
  game.score(state.treasure + 200 * #STRATA + 1000 + haste + care)
  game.win(string.format("The Heart of the Mountain is yours, in %s. Treasure %d, haste %d, care %d. Caves %d.",
    clock(tick), state.treasure, haste, care, world.seed))
  state.is_over = true
  for x = 60, WIDTH - 60, 40 do
    world.run { shape = "disc", at = { x, top_of(#STRATA + 1) + 14 }, radius = 5, material = "sequins", over = "empty" }
  end
  game.sound("chime")
end

-- The mountain keeps the last gate's lava hot, until water comes.
local function stoke(tick)
  local gate = gate_of(#STRATA)
  if tick % 30 ~= 0 or gate.count("water", -30, -6, 26, 4) + gate.count("obsidian", -30, -2, 26, 4) > 0 then return end
  world.run { shape = "box", from = { gate.at(-30, 0) }, to = { gate.at(26, 4) }, temperature = 1300, over = "lava" }
end

-- Only the torches near the player burn, which lets the rest of the mountain sleep.
local function tend_torches(y)
  if world.count("cold torch", 0, y - 120, WIDTH, y + 120) > 0 then box("torch", 0, y - 120, WIDTH, y + 120, "cold torch") end
  if world.count("torch", 0, y - 220, WIDTH, y - 150) > 0 then box("cold torch", 0, y - 220, WIDTH, y - 150, "torch") end
end

local function draw(player, level, tick)
  ui.text(50, 0, string.format("%d m down     %d points     %s", math.max(0, player.y - 57) // 5,
    state.treasure + 200 * math.max(0, state.level - 1), clock(tick)), GOLD)
  if tick - state.since < 200 then
    ui.title(50, 6, state.level == 0 and "The Descent" or STRATA[state.level] and STRATA[state.level].name or "The Heart")
  end
  if level < 1 then
    ui.label(WIDTH // 2, 33, "The Heart of the Mountain lies five strata down. Dig through the boards.", PALE)
    ui.label(260, 54, "Water puts you out", PALE)
  end
  if input.use and input.gear == "pick" and
    world.count("granite", player.x - 5, player.y - 11, player.x + 5, player.y + 2) > 6 then
    ui.label(player.x, player.y - 14, "Granite turns the pick. Go round it, or bomb it.", PALE)
  end
  local note = state.note
  if note and tick - note.tick < 60 then ui.label(note.x, note.y - (tick - note.tick) / 6, note.text, GOLD) end
end

function on_tick(tick)
  local player = world.player()
  if state.is_over then return end
  if not player then
    game.score(state.treasure + 200 * math.max(0, state.level - 1))
    return game.lose(state.level == 0 and "You never left the camp." or "Your bones lie in " ..
      STRATA[math.min(state.level, #STRATA)].name .. ".")
  end
  local level = level_at(player.y)
  if level > state.level then state.level, state.since = level, tick end
  if state.woken < math.min(#STRATA, level_at(player.y + 40)) then
    state.woken = state.woken + 1
    wake(state.woken)
  end
  if STRATA[level] then
    local gate = gate_of(level)
    if player.y > gate.y - 170 then STRATA[level].tend(gate, tick) end
  end
  if state.woken == #STRATA then stoke(tick) end
  if tick % 20 == 1 then tend_torches(player.y) end
  collect(player)
  draw(player, level, tick)
  game.camera(player.x, player.y + 6, 165)
  if world.count("heartstone", player.x - 4, player.y - 12, player.x + 4, player.y + 3) > 0 then finish(player, tick) end
end
