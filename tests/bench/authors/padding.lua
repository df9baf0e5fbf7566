local names = { [0] = "rock", "saucer", "ship", "bullet" }
local function pad_right(text, size) return text .. string.rep(" ", size - #text) end
local function pad_left(text, size)
  if #text >= size then return text end
  return string.rep("0", size - #text) .. text
end
local function trimmed(text)
  local i = #text
  while text:sub(i, i) == "0" do i = i - 1 end
  return text:sub(1, i)
end
local total = 0
for row = 1, 400000 do
  local entry = trimmed(pad_right(names[row % 4], 8) .. pad_left(tostring(row % 1000), 5))
  total = total + #entry + entry:byte(-1)
end
print(total)
