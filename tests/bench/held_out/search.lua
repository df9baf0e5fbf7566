local floor = math.floor
local function find(a, wanted)
  local low, high = 0, 4095
  while low <= high do
    local middle = floor((low + high) / 2)
    if a[middle] == wanted then return middle
    elseif a[middle] < wanted then low = middle + 1
    else high = middle - 1 end
  end
  return -1
end
local t, found = {}, 0
for i = 0, 4095 do t[i] = i * 3 end
for key = 1, 600000 do
  if find(t, key % 12288) >= 0 then found = found + 1 end
end
print(found)
