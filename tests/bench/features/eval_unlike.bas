' EVAL of text that never has the same shape.
CONST PASSES = 20000
DIM part$(7) = ("+x", "-x", "*y", "+y", "-y", "+2", "*x", "-1")
x = 1 : y = 2
FOR i% = 1 TO PASSES
  t$ = "1"
  FOR j% = 0 TO 12 STEP 3 : CAT t$, part$((i% >> j%) AND 7) : NEXT
  INC z, EVAL(t$)
NEXT i%
