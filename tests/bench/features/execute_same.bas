' EXECUTE of one text.
CONST PASSES = 100000
e$ = "x = x + i%"
FOR i% = 1 TO PASSES
  EXECUTE e$
NEXT i%
