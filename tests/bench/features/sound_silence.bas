' A second of nothing, to take from the other sound programs.
CONST PASSES = 1
FOR i% = 1 TO PASSES
  PAUSE 1000
NEXT i%
