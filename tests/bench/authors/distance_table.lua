local first, second = "the quick brown fox jumps over the lazy dog", "pack my box with five dozen liquor jugs"
local min, d, total = math.min, {}, 0
for i = 0, 50 do d[i] = {} end
for _ = 1, 1500 do
  for i = 0, #first do d[i][0] = i end
  for j = 0, #second do d[0][j] = j end
  for i = 1, #first do
    for j = 1, #second do
      local penalty = first:sub(i, i) == second:sub(j, j) and 0 or 1
      d[i][j] = min(d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + penalty)
    end
  end
  total = total + d[#first][#second]
end
print(total)
