local n, used, rising, falling, found = 11, {}, {}, {}, 0
for i = 0, 2 * n do used[i], rising[i], falling[i] = 0, 0, 0 end
local function place(row)
  if row > n then found = found + 1; return end
  for c = 1, n do
    if used[c] == 0 and rising[row + c] == 0 and falling[row - c + n] == 0 then
      used[c] = 1; rising[row + c] = 1; falling[row - c + n] = 1
      place(row + 1)
      used[c] = 0; rising[row + c] = 0; falling[row - c + n] = 0
    end
  end
end
place(1)
print(found)
