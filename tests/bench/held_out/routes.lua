local d, total = {}, 0
for i = 0, 219 do
  d[i] = {}
  for j = 0, 219 do d[i][j] = (i * 37 + j * j * 11) % 997 + 1 end
end
for k = 0, 219 do
  for i = 0, 219 do
    for j = 0, 219 do
      if d[i][k] + d[k][j] < d[i][j] then d[i][j] = d[i][k] + d[k][j] end
    end
  end
end
for i = 0, 219 do total = total + d[i][219 - i] end
print(total)
