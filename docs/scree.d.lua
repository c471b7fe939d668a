---@meta
-- What a Scree script can use, annotated for editors that run the Lua language server. scripts.md is the tutorial.

---@alias Colour string Such as "#ffd860" or "#ffd86080".
---@alias Sound "blast"|"thunder"|"steam"|"glass"|"rubble"|"splash"|"thud"|"knock"|"clang"|"chime"

---@class Place
---@field x number
---@field y number

---@class Body: Place The place is the middle of its bounds.
---@field vx number Cells a tick.
---@field vy number
---@field angle number Radians, clockwise.
---@field spin number Turns a second, clockwise.
---@field width integer
---@field height integer
---@field cells integer
---@field material string? That of one of its cells.

---@class Actor: Place The place is that of its feet.
---@field kind string
---@field vx number Cells a tick.
---@field vy number
---@field health number From 0 to 1.
---@field burning boolean
---@field standing boolean
---@field swimming boolean

---@class Player: Actor
---@field bombs integer An endless supply is -1.
---@field flask string The material that would be poured next, or "empty".
---@field flask_cells integer

---@class Event: Place
---@field kind "blast"|"thunder"|"knock"|"death"
---@field size integer? Of a blast, a clap or a knock.
---@field speed number? Of a knock.
---@field actor string? The kind that died.

---Plain data, and the only thing that lasts from one tick to the next.
---@type table
state = {}

---Runs once, before the first tick, with a larger budget.
function on_start() end
---Runs at the end of each tick.
---@param tick integer
function on_tick(tick) end
---Runs when a key that `game.keys` names goes down.
---@param name string
function on_key(name) end
---Runs for each of a tick's first 256 events.
---@param event Event
function on_event(event) end

---@class Input
---@field move number From -1 to 1.
---@field jump boolean
---@field down boolean
---@field use boolean
---@field gear "pick"|"scoop"|"pour"|"bomb"
---@field aim Place?
---@field keys table<string, boolean> The keys that are down.
input = {}

---Places are in cells, and are rounded down. Reading a cell outside the world gives nil.
---@class World
---@field width integer
---@field height integer
---@field seed integer
---@field tick integer
world = {}

---@param x number
---@param y number
---@return string?
function world.material(x, y) end
---@param x number
---@param y number
---@return string? phase Such as "solid", "powder", "liquid" or "gas".
function world.phase(x, y) end
---@param x number
---@param y number
---@return number? celsius
function world.temperature(x, y) end
---@param x number
---@param y number
---@return number?
function world.pressure(x, y) end
---@param x number
---@param y number
---@return boolean?
function world.charged(x, y) end
---Counts cells between two corners, or in the whole world.
---@param material string
---@param x0? number
---@param y0? number
---@param x1? number
---@param y1? number
---@return integer
function world.count(material, x0, y0, x1, y1) end
---Lists up to 4,096 cells, from the top left.
---@param material string
---@param x0? number
---@param y0? number
---@param x1? number
---@param y1? number
---@return Place[]
function world.find(material, x0, y0, x1, y1) end
---@return Body[]
function world.bodies() end
---@param kind? string
---@return Actor[]
function world.actors(kind) end
---@return Player?
function world.player() end
---Gives any command of a scene, but `script`, `lua` and `press`.
---@param command table
function world.run(command) end
---@param x number
---@param y number
---@param material string
function world.set(x, y, material) end
---Trades two cells, unless one is part of a body or outside the world.
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@return boolean
function world.swap(x0, y0, x1, y1) end
---Asks for the material of each cell. Nil or false leaves a cell as it is.
---@param choose fun(x: integer, y: integer): string|false|nil
---@param x0? number
---@param y0? number
---@param x1? number
---@param y1? number
function world.generate(choose, x0, y0, x1, y1) end

game = {}

---Centres the view, and shows about that many cells along its shorter side.
---@param x number
---@param y number
---@param height? number
function game.camera(x, y, height) end
---@param name Sound
---@param x? number
---@param y? number
function game.sound(name, x, y) end
---The first win or loss stands.
---@param text? string
function game.win(text) end
---@param text? string
function game.lose(text) end
---@param points number
function game.score(points) end
---Asks for these keys, in `input.keys` and `on_key`.
---@param ... string
function game.keys(...) end
---Asks for the character's controls in `input`, though there is no character.
function game.steer() end
---Takes away the editor's tools and panels.
function game.lock() end
---Adds a tool, which is called on each tick that it is held on a cell.
---@param name string
---@param use fun(x: integer, y: integer)
function game.tool(name, use) end
---Calls a function on each tick for each cell of a material, or for about 4,096 of them if there are more.
---@param material string
---@param act fun(x: integer, y: integer)
function game.behaviour(material, act) end

---Draws for one tick. Places are percentages of the view, but for a label.
ui = {}

---@param x number
---@param y number
---@param text any
---@param colour? Colour
function ui.text(x, y, text, colour) end
---@param x number
---@param y number
---@param text any
---@param colour? Colour
function ui.title(x, y, text, colour) end
---Draws text above a cell.
---@param x number
---@param y number
---@param text any
---@param colour? Colour
function ui.label(x, y, text, colour) end
---@param x number
---@param y number
---@param share number From 0 to 1.
---@param text? any
---@param colour? Colour
function ui.bar(x, y, share, text, colour) end
---@param x number
---@param y number
---@param text string
---@return boolean pressed Since the last tick.
function ui.button(x, y, text) end

---Perlin noise from the world's seed, from -1 to 1, with bumps about 1 apart. Each layer is a different field.
---@param x number
---@param y number
---@param layer? integer
---@return number
function math.noise(x, y, layer) end
