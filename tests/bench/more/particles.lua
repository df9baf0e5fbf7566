local x, y, vx, vy, bounces = {}, {}, {}, {}, 0
local function move(p, v, size)
  p = p + v
  if p < 0 or p > size then v = -v; p = p + v; bounces = bounces + 1 end
  return p, v
end
for i = 0, 499 do x[i] = i; y[i] = i / 2; vx[i] = i % 7 - 3; vy[i] = i % 5 - 2 end
for tick = 1, 5000 do
  for i = 0, 499 do
    vy[i] = vy[i] + 0.125
    x[i], vx[i] = move(x[i], vx[i], 800)
    y[i], vy[i] = move(y[i], vy[i], 600)
  end
end
print(bounces)
