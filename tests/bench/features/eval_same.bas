' EVAL of one text.
CONST PASSES = 100000
e$ = "i% * 2 + 1"
FOR i% = 1 TO PASSES
  INC x, EVAL(e$)
NEXT i%
