local text, total = "THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG", 0
local sub, byte, char = string.sub, string.byte, string.char
for pass = 1, 60000 do
  local out = ""
  for i = 1, #text do
    local c = sub(text, i, i)
    if c >= "A" and c <= "Z" then c = char((byte(c) - 65 + pass) % 26 + 65) end
    out = out .. c
  end
  total = total + byte(out)
end
print(total)
