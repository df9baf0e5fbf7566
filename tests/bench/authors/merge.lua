local n, a, scratch, seed, total = 20000, {}, {}, 1, 0
local function next_random(limit)
  seed = (seed * 16807) % 2147483647
  return seed % limit
end
local function merge_sort(low, high)
  if low >= high then return end
  local middle = math.floor((low + high) / 2)
  merge_sort(low, middle)
  merge_sort(middle + 1, high)
  local i, j = low, middle + 1
  for k = low, high do
    if j > high then scratch[k] = a[i]; i = i + 1
    elseif i > middle then scratch[k] = a[j]; j = j + 1
    elseif a[i] <= a[j] then scratch[k] = a[i]; i = i + 1
    else scratch[k] = a[j]; j = j + 1 end
  end
  for k = low, high do a[k] = scratch[k] end
end
for _ = 1, 8 do
  for i = 1, n do a[i] = next_random(10000) end
  merge_sort(1, n)
  total = total + a[math.floor(n / 2)] + a[math.floor(n / 3)]
end
print(total)
