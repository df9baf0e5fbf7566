local board, nodes = {}, 0
for i = 0, 8 do board[i] = 0 end
local function larger(a, b) if a > b then return a else return b end end
local function is_line(p, a, b, c) return board[a] == p and board[b] == p and board[c] == p end
local function has_won(p)
  for k = 0, 2 do
    if is_line(p, k * 3, k * 3 + 1, k * 3 + 2) then return true end
    if is_line(p, k, k + 3, k + 6) then return true end
  end
  if is_line(p, 0, 4, 8) then return true end
  return is_line(p, 2, 4, 6)
end
local function search(player, depth)
  nodes = nodes + 1
  if has_won(-player) then return -1 end
  if depth == 9 then return 0 end
  local best = -2
  for i = 0, 8 do
    if board[i] == 0 then
      board[i] = player
      local score = -search(-player, depth + 1)
      board[i] = 0
      best = larger(best, score)
    end
  end
  return best
end
local total = 0
for _ = 1, 2 do total = total + search(1, 0) end
print(total + nodes)
