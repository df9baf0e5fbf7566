local moves = 0
local function shift(n, source, spare, target)
  if n == 0 then return end
  shift(n - 1, source, target, spare)
  moves = moves + target
  shift(n - 1, spare, source, target)
end
shift(23, 1, 2, 3)
print(moves)
