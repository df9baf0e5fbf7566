local a, b = "the quick brown fox jumps over the lazy dog", "pack my box with five dozen liquor jugs"
local sub, min, d, total = string.sub, math.min, {}, 0
for i = 0, 60 do d[i] = {} end
for pass = 1, 2000 do
  for i = 0, #a do d[i][0] = i end
  for j = 0, #b do d[0][j] = j end
  for i = 1, #a do
    for j = 1, #b do
      local cost = sub(a, i, i) == sub(b, j, j) and 0 or 1
      d[i][j] = min(d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + cost)
    end
  end
  total = total + d[#a][#b]
end
print(total)
