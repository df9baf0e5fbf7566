local floor, wall, total = math.floor, {}, 0
for x = 0, 15 do
  wall[x] = {}
  for y = 0, 15 do wall[x][y] = (x % 15 == 0 or y % 15 == 0) and 1 or 0 end
end
for frame = 1, 100 do
  for column = 0, 319 do
    local angle = frame / 10 + column / 320
    local dx, dy = math.cos(angle) / 32, math.sin(angle) / 32
    local x, y, steps = 7.3, 8.1, 0
    repeat x = x + dx; y = y + dy; steps = steps + 1 until wall[floor(x)][floor(y)] ~= 0
    total = total + floor(20000 / steps)
  end
end
print(total)
