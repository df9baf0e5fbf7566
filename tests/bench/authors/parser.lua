local commands = { [0] = "take the brass lamp", "go north", "open door with key", "drop lamp" }
local verbs = { [0] = "GO", "LOOK", "OPEN", "TAKE", "DROP" }
local function word(text, n)
  local start = 1
  for _ = 2, n do start = text:find(" ", start, true) + 1 end
  local finish = text:find(" ", start, true) or #text + 1
  return text:sub(start, finish - 1)
end
local function find_verb(text)
  for i = 0, 4 do if verbs[i] == text then return i end end
  return 0
end
local function join(first, second) return first .. ", " .. second end
local function starts_with(text, prefix) return text:sub(1, #prefix) == prefix end
local score = 0
for turn = 1, 200000 do
  local verb = word(commands[turn % 4], 1):upper()
  local noun = word(commands[turn % 4], 2)
  score = score + find_verb(verb) + #join(noun, verb)
  if starts_with(noun, "no") then score = score + 1 end
end
print(score)
