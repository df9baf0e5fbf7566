local code, stack = {[0] = 1, 3, 1, 4, 2, 1, 5, 3, 4, 5, 0, 0}, {}
local pc, sp, total, rounds = 0, 0, 0, 0
while true do
  local op = code[pc]; pc = pc + 1
  if op == 1 then sp = sp + 1; stack[sp] = code[pc]; pc = pc + 1
  elseif op == 2 then sp = sp - 1; stack[sp] = stack[sp] + stack[sp + 1]
  elseif op == 3 then sp = sp - 1; stack[sp] = stack[sp] * stack[sp + 1]
  elseif op == 4 then total = (total + stack[sp]) % 999983; sp = sp - 1
  elseif op == 5 then pc = 0; rounds = rounds + 1; if rounds == 1500000 then break end end
end
print(total)
