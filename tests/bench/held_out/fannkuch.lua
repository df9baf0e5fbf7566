local N, p, q, c, flips = 9, {}, {}, {}, 0
for i = 0, N - 1 do p[i] = i end
local r = N
while true do
  while r > 1 do c[r - 1] = r; r = r - 1 end
  for i = 0, N - 1 do q[i] = p[i] end
  while q[0] ~= 0 do
    local i, j = 0, q[0]
    while i < j do
      local t = q[i]; q[i] = q[j]; q[j] = t
      i = i + 1; j = j - 1
    end
    flips = flips + 1
  end
  while true do
    if r == N then print(flips); return end
    local t = p[0]
    for i = 0, r - 1 do p[i] = p[i + 1] end
    p[r] = t; c[r] = c[r] - 1
    if c[r] > 0 then break end
    r = r + 1
  end
end
