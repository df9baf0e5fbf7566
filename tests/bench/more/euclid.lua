local function gcd(a, b)
  while b ~= 0 do a, b = b, a % b end
  return a
end
local total = 0
for i = 1, 1200 do for j = 1, 1000 do total = total + gcd(i, j) end end
print(total)
