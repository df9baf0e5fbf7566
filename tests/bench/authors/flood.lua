local floor = math.floor
local size, cells, queue = 64, {}, {}
local dx, dy = { [0] = 1, -1, 0, 0 }, { [0] = 0, 0, 1, -1 }
local total = 0
for pass = 1, 200 do
  for i = 0, size * size - 1 do cells[i] = (i * 37 + pass) % 11 == 0 and -1 or 0 end
  local head, tail = 0, 1
  queue[0] = size * 32 + 32
  cells[queue[0]] = 1
  while head ~= tail do
    local here = queue[head]
    head = (head + 1) % 1024
    local x, y = here % size, floor(here / size)
    for d = 0, 3 do
      local nx, ny = x + dx[d], y + dy[d]
      if nx >= 0 and nx < size and ny >= 0 and ny < size and cells[ny * size + nx] == 0 then
        cells[ny * size + nx] = cells[here] + 1
        queue[tail] = ny * size + nx
        tail = (tail + 1) % 1024
      end
    end
    total = total + cells[here]
  end
end
print(total)
