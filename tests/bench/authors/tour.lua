local N, visited = 5, {}
for x = 0, N - 1 do
  visited[x] = {}
  for y = 0, N - 1 do visited[x][y] = 0 end
end
local mx, my = { [0] = 1, 2, 2, 1, -1, -2, -2, -1 }, { [0] = 2, 1, -1, -2, -2, -1, 1, 2 }
local function is_open(x, y)
  if x < 0 or x >= N or y < 0 or y >= N then return false end
  return visited[x][y] == 0
end
local function tours(x, y, length)
  if length == N * N then return 1 end
  local count = 0
  visited[x][y] = 1
  for k = 0, 7 do
    if is_open(x + mx[k], y + my[k]) then count = count + tours(x + mx[k], y + my[k], length + 1) end
  end
  visited[x][y] = 0
  return count
end
print(tours(2, 2, 1))
