local n, a, b, c, total = 120, {}, {}, {}, 0
for i = 1, n do
  a[i], b[i], c[i] = {}, {}, {}
  for j = 1, n do a[i][j] = (i + j) % 7; b[i][j] = (i * j) % 5 end
end
for pass = 1, 10 do
  for i = 1, n do
    for j = 1, n do
      local s = 0
      for k = 1, n do s = s + a[i][k] * b[k][j] end
      c[i][j] = s
    end
  end
  total = total + c[pass][n - pass]
end
print(total)
