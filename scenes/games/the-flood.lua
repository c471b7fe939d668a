-- The Flood
-- The river will rise for a minute. Keep the village dry with sandbags, timber and a spade.

game.lock()

local GROUND, VILLAGE = 290, 440    -- The village's street, and its first column.
local WARNING, STORM = 20 * 60, 60 * 60 -- ticks
local PURSE, RUIN = 1000, 1500        -- coins; cells of water in the village

local function ground_at(x)
  local hill = math.max(0, 170 - x) * 0.8
  local river = 34 * math.max(0, 1 - ((x - 250) / 60) ^ 2)
  return GROUND - hill + river + (x < VILLAGE and 5 * math.noise(x / 30, 0.5) or 0)
end

local function box(material, x0, y0, x1, y1, over)
  world.run { shape = "box", from = { x0, y0 }, to = { x1, y1 }, material = material, over = over }
end

local function house(x)
  box("brick", x, GROUND - 22, x + 32, GROUND)
  box("wallpaper", x + 2, GROUND - 20, x + 30, GROUND - 1)
  box("wallpaper", x, GROUND - 12, x + 32, GROUND - 1)
  box("glass", x + 12, GROUND - 19, x + 20, GROUND - 14)
  for row = 0, 9 do box("terracotta", x - 3 + 2 * row, GROUND - 23 - row, x + 35 - 2 * row, GROUND - 23 - row) end
  world.run { spawn = "person", at = { x + 16, GROUND - 1 } }
end

function on_start()
  world.run { set = { sky = "day", edges = "solid" } }
  world.run { define = [[
    [sandbags]
    description = "Heavy, and they stack steeply."
    state = "powder"
    density = 4000
    repose = 60
    colours = ["#a08850", "#c0a868", "#d8c488"]
  ]] }
  local tops = {}
  for x = 0, world.width - 1 do tops[x] = ground_at(x) end
  world.generate(function(x, y)
    local depth = y - tops[x]
    if depth <= 0 then return y > GROUND + 8 and "water" end
    return depth > 40 + 10 * math.noise(x / 25, y / 25) and "granite" or depth > 2 and "shale" or "moss"
  end)
  for x = VILLAGE + 20, world.width - 50, 58 do house(x) end
  state = { coins = PURSE, start = WARNING }
end

-- A tool costs by the cells that it changes.
local function add_tool(name, price, radius, material, over)
  game.tool(name, function(x, y)
    local x0, y0, x1, y1 = x - radius, y - radius, x + radius, y + radius
    local cost = 0
    for _, old in ipairs(over) do cost = cost + price * world.count(old, x0, y0, x1, y1) end
    if state.is_over or cost > state.coins or x1 >= VILLAGE or x0 < 120 then return end
    state.coins = state.coins - cost
    for _, old in ipairs(over) do box(material, x0, y0, x1, y1, old) end
  end)
end
add_tool("Sandbags", 0.25, 2, "sandbags", { "empty", "water" })
add_tool("Timber", 4, 1, "wood", { "empty", "water" })
add_tool("Spade", 0.125, 4, "empty", { "moss", "shale", "sandbags", "wood" })

local function pour(age)
  -- The water comes in three surges.
  local surge = math.max(0, math.sin(age / STORM * 5 * math.pi))
  world.run { shape = "box", from = { 0, 120 }, to = { 5, 145 }, material = "water", over = "empty",
    coverage = 0.006 + 0.052 * surge, velocity = { 2, 1 } }
  world.run { shape = "line", from = { 0, 0 }, to = { VILLAGE - 60, 0 }, material = "water", coverage = 0.002 }
  if age % 500 == 1 then world.run { shape = "disc", at = { math.random(20, 90), 2 }, material = "lightning" } end
  if age % 400 == 200 then
    world.run { shape = "box", from = { 10, 110 }, to = { 34, 114 }, material = "wood", body = true }
  end
end

local function finish(flooded)
  state.is_over = true
  if flooded >= RUIN then return game.lose("The village is under water.") end
  game.score(math.floor(state.coins) + RUIN - flooded)
  game.sound("chime")
  game.win(flooded == 0 and "Not a drop reached the village." or "The village is damp, but it stands.")
end

function on_tick(tick)
  if state.is_over then return end
  local age = tick - state.start
  local flooded = world.count("water", VILLAGE, 0, world.width - 1, world.height - 1)
  ui.bar(0, 0, state.coins / PURSE, string.format("%d coins", math.floor(state.coins)), "#a87818")
  ui.bar(0, 5, flooded / RUIN, "Water in the village", "#4c90d8")
  if age < 0 then
    ui.title(50, 8, string.format("The flood comes in %d s", -age // 60))
    ui.label(360, GROUND - 60, "Pick a tool at the bottom left, and build here")
    ui.label(360, GROUND - 48, "A cell costs a quarter in sandbags, 4 in timber, and an eighth to dig")
    if ui.button(50, 30, "I am ready") then state.start = tick end
  elseif flooded >= RUIN or age > STORM + 300 then
    finish(flooded)
  else
    if age == 1 then world.run { set = { sky = "dusk" } } end
    if age < STORM then pour(age) end
    ui.title(50, 8, string.format("Hold for %d s", (STORM + 300 - age) // 60))
  end
end
