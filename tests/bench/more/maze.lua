local W, H, far, queue, total = 100, 100, {}, {}, 0
local turn = {[0] = 1, -1, W, -W}
local function farthest(start)
  local head, tail, here = 0, 1
  for k = 0, W * H do far[k] = -1 end
  far[start] = 0; queue[0] = start
  while head < tail do
    here = queue[head]; head = head + 1
    for k = 0, 3 do
      local there = here + turn[k]
      if there >= 0 and there < W * H and far[there] < 0 and there % 13 ~= 0 then
        far[there] = far[here] + 1
        queue[tail] = there; tail = tail + 1
      end
    end
  end
  return far[here]
end
for pass = 1, 200 do total = total + farthest(W + 1 + pass % 5) end
print(total)
