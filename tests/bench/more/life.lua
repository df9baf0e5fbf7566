local old, fresh, total = {}, {}, 0
for x = 0, 81 do
  old[x], fresh[x] = {}, {}
  for y = 0, 61 do old[x][y] = 0; fresh[x][y] = 0 end
end
for y = 1, 60 do for x = 1, 80 do old[x][y] = (x * x + y * 7) % 5 < 2 and 1 or 0 end end
for generation = 1, 500 do
  for y = 1, 60 do
    for x = 1, 80 do
      local n = old[x-1][y-1] + old[x][y-1] + old[x+1][y-1] + old[x-1][y] + old[x+1][y] + old[x-1][y+1] + old[x][y+1] + old[x+1][y+1]
      if n == 3 or (n == 2 and old[x][y] == 1) then fresh[x][y] = 1 else fresh[x][y] = 0 end
    end
  end
  for y = 1, 60 do for x = 1, 80 do old[x][y] = fresh[x][y]; total = total + old[x][y] end end
end
print(total)
