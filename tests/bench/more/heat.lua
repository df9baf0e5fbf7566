local t = {}
for x = 0, 61 do
  t[x] = {}
  for y = 0, 61 do t[x][y] = y == 0 and 100 or 0 end
end
for pass = 1, 1500 do
  for y = 1, 60 do
    for x = 1, 60 do t[x][y] = (t[x - 1][y] + t[x + 1][y] + t[x][y - 1] + t[x][y + 1]) / 4 end
  end
end
print(math.floor(t[30][30] * 1000))
