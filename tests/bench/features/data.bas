' READ and RESTORE.
CONST PASSES = 100000
DATA 1, 2.5, -3, "four", 5 * 6
FOR i% = 1 TO PASSES
  RESTORE
  READ a, b, c, s$, d
  INC x, a + b + c + d
NEXT i%
