local best, max = {}, math.max
for room = 0, 5000 do best[room] = 0 end
for item = 1, 2000 do
  local weight, worth = item % 37 + 3, item * 17 % 91 + 1
  for room = 5000, weight, -1 do best[room] = max(best[room], best[room - weight] + worth) end
end
print(best[5000])
