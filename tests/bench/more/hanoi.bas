' A recursive SUB with four arguments.
OPTION DEFAULT INTEGER
DIM moves
Shift 23, 1, 2, 3
PRINT STR$(moves)

SUB Shift(n, source, spare, target)
  IF n = 0 THEN EXIT SUB
  Shift n - 1, source, target, spare
  moves = moves + target
  Shift n - 1, spare, source, target
END SUB
