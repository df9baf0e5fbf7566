local known, counts, n, find, sub = {}, {}, 0, string.find, string.sub
local text = "it was the best of times it was the worst of times it was the age of wisdom "
for pass = 1, 60000 do
  local rest = text
  while rest ~= "" do
    local p = find(rest, " ", 1, true)
    local w, at = sub(rest, 1, p - 1), n + 1
    rest = sub(rest, p + 1)
    for i = 1, n do if known[i] == w then at = i; break end end
    if at > n then n = at; known[at] = w; counts[at] = 0 end
    counts[at] = counts[at] + 1
  end
end
print(counts[1] + n)
