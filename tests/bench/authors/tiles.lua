local floor = math.floor
local W, H, TILE, COUNT = 40, 30, 16, 50
local map, px, py, vx, vy = {}, {}, {}, {}, {}
for y = 0, H - 1 do
  for x = 0, W - 1 do
    local is_wall = x == 0 or y == 0 or x == W - 1 or y == H - 1 or (x * 7 + y * 13) % 23 == 0
    map[y * W + x] = is_wall and 1 or 0
  end
end
for i = 1, COUNT do
  px[i], py[i] = 40 + i * 9, 40 + i * 7
  vx[i], vy[i] = 1 + (i % 4) / 2, 1 + (i % 3) / 4
end
local bounces = 0
for _ = 1, 40000 do
  for i = 1, COUNT do
    local tx, ty = floor((px[i] + vx[i]) / TILE), floor(py[i] / TILE)
    if map[ty * W + tx] ~= 0 then
      vx[i] = -vx[i]; bounces = bounces + 1
    else
      px[i] = px[i] + vx[i]
    end
    if map[floor((py[i] + vy[i]) / TILE) * W + floor(px[i] / TILE)] ~= 0 then
      vy[i] = -vy[i]; bounces = bounces + 1
    else
      py[i] = py[i] + vy[i]
    end
  end
end
print(bounces)
