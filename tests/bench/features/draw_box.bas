' Filled boxes.
CONST PASSES = 10000
MODE 1
FOR i% = 1 TO PASSES
  BOX i% MOD 700, i% MOD 500, 100, 100, 1, i%, i%
NEXT i%
