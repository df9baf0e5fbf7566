local function entry(i, j) return 1 / ((i + j) * (i + j + 1) / 2 + i + 1) end
local u, v = {}, {}
for i = 0, 299 do u[i] = 1 end
for pass = 1, 50 do
  for i = 0, 299 do
    local s = 0
    for j = 0, 299 do s = s + entry(i, j) * u[j] end
    v[i] = s
  end
  for i = 0, 299 do u[i] = v[i] / v[0] end
end
print(math.floor(v[0] * 1000000))
