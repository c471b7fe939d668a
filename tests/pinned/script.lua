-- Covers the script's arithmetic, dice and noise, and the character's gear.
function on_start()
  world.run { resize = { 160, 90 }, at = { 0, 0 } }
  world.generate(function(x, y) return y > 60 + 12 * math.noise(x / 30, 0.5) and "shale" end)
  world.run { spawn = "player", at = { 40, 40 } }
end

function on_tick(tick)
  local x = 80 + 50 * math.sin(tick / 9) * math.exp(-tick / 200)
  world.set(x, math.random(5), "water")
  state.sum = (state.sum or 0) + tick ^ 0.37 + math.log(tick, 3) + math.atan(x, tick) + math.tan(x)
  state.text = string.format("%.3f %g ", x, state.sum) .. state.sum
  local gear = ({ "pick", "scoop", "pour", "bomb" })[tick // 10 % 4 + 1]
  world.run { input = { move = 0.5, jump = tick % 40 < 20, use = tick % 10 > 2, gear = gear, aim = { x, 70 } } }
end
