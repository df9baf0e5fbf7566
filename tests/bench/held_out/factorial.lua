local digits, top, sum, floor = { [0] = 1 }, 0, 0, math.floor
for n = 2, 5000 do
  local carry = 0
  for i = 0, top do
    local t = digits[i] * n + carry
    digits[i] = t % 10000; carry = floor(t / 10000)
  end
  if carry ~= 0 then top = top + 1; digits[top] = carry end
end
for i = 0, top do sum = sum + digits[i] end
print(sum)
