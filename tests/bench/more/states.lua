local s, t = 1, 0
local states = {
  function() t = t + 1; s = 2 end,
  function() t = t - 0.5; s = 3 end,
  function() if t > 1000 then t = 0 end; s = 1 end,
}
for i = 1, 6000000 do states[s]() end
print(math.floor(t))
