local n, v, seed, total = 1500, {}, 7, 0
for pass = 1, 6 do
  for i = 1, n do seed = (seed * 75 + 74) % 65537; v[i] = seed end
  for i = 1, n - 1 do
    for j = 1, n - i do
      if v[j] > v[j + 1] then v[j], v[j + 1] = v[j + 1], v[j] end
    end
  end
  total = total + v[100]
end
print(total)
