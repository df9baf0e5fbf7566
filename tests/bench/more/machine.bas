' A stack machine, dispatched by SELECT CASE.
OPTION DEFAULT INTEGER
DIM code(11) = (1, 3, 1, 4, 2, 1, 5, 3, 4, 5, 0, 0), stack(9)
DO
  op = code(pc) : INC pc
  SELECT CASE op
    CASE 1 : INC sp : stack(sp) = code(pc) : INC pc
    CASE 2 : INC sp, -1 : stack(sp) = stack(sp) + stack(sp + 1)
    CASE 3 : INC sp, -1 : stack(sp) = stack(sp) * stack(sp + 1)
    CASE 4 : total = (total + stack(sp)) MOD 999983 : INC sp, -1
    CASE 5 : pc = 0 : INC rounds : IF rounds = 1500000 THEN EXIT DO
  END SELECT
LOOP
PRINT STR$(total)
