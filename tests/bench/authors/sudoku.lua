local floor = math.floor
local grid, attempts = {}, 0
local puzzle = "000000010400000000020000000000050407008000300001090000300400200050100000000806000"
for i = 0, 80 do grid[i] = tonumber(puzzle:sub(i + 1, i + 1)) end
local function at(row, column) return grid[row * 9 + column] end
local function is_free(row, column, digit)
  for k = 0, 8 do
    if at(row, k) == digit or at(k, column) == digit then return false end
    if at(floor(row / 3) * 3 + floor(k / 3), floor(column / 3) * 3 + k % 3) == digit then return false end
  end
  return true
end
local function solve(cell)
  if attempts > 600000 then return 0 end
  if cell == 81 then return 1 end
  if grid[cell] ~= 0 then return solve(cell + 1) end
  local count = 0
  for digit = 1, 9 do
    attempts = attempts + 1
    if is_free(floor(cell / 9), cell % 9, digit) then
      grid[cell] = digit
      count = count + solve(cell + 1)
      grid[cell] = 0
    end
  end
  return count
end
local found = solve(0)
print(attempts + found)
