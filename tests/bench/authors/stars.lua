local floor, abs = math.floor, math.abs
local count, sx, sy, sz, total = 300, {}, {}, {}, 0
for i = 1, count do sx[i], sy[i], sz[i] = (i * 73) % 400 - 200, (i * 131) % 300 - 150, 1 + i % 100 end
local function clamp(value, low, high)
  if value < low then return low end
  if value > high then return high end
  return value
end
for _ = 1, 6000 do
  for i = 1, count do
    sz[i] = sz[i] - 0.5
    if sz[i] < 1 then sz[i] = sz[i] + 100 end
    local x = clamp(400 + sx[i] * 64 / sz[i], 0, 799)
    local y = clamp(300 + sy[i] * 64 / sz[i], 0, 599)
    local shade = 255 - floor(sz[i] * 2.5)
    if abs(x - 400) < 100 and abs(y - 300) < 100 then total = total + shade end
  end
end
print(total)
