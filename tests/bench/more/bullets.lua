local bx, by, ex, ey, alive, hits = {}, {}, {}, {}, {}, 0
for i = 0, 39 do bx[i] = i * 20; by[i] = i * 15 end
for j = 0, 29 do ex[j] = j * 26; ey[j] = j * 67 % 600; alive[j] = j % 5 > 0 end
for frame = 1, 6000 do
  for i = 0, 39 do
    by[i] = by[i] - 7
    if by[i] < 0 then by[i] = 599 end
    for j = 0, 29 do
      if alive[j] and bx[i] > ex[j] and bx[i] < ex[j] + 24 and by[i] > ey[j] and by[i] < ey[j] + 16 then
        hits = hits + 1
      end
    end
  end
end
print(hits)
