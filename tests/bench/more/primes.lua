local sqrt, count = math.sqrt, 0
local function is_prime(x)
  for d = 2, sqrt(x) do if x % d == 0 then return false end end
  return true
end
for n = 2, 300000 do if is_prime(n) then count = count + 1 end end
print(count)
