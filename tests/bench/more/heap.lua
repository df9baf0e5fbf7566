local N, v, seed, total = 5000, {}, 3, 0
local function exchange(a, b) v[a], v[b] = v[b], v[a] end
local function sift(root, last)
  while root * 2 <= last do
    local child = root * 2
    if child < last and v[child] < v[child + 1] then child = child + 1 end
    if v[root] >= v[child] then break end
    exchange(root, child)
    root = child
  end
end
for pass = 1, 40 do
  for i = 1, N do seed = (seed * 1103515245 + 12345) % 65536; v[i] = seed end
  for i = N / 2, 1, -1 do sift(i, N) end
  for i = N, 2, -1 do exchange(1, i); sift(1, i - 1) end
  total = total + v[1000]
end
print(total)
