' Filled rounded boxes.
CONST PASSES = 10000
MODE 1
FOR i% = 1 TO PASSES
  RBOX i% MOD 700, i% MOD 500, 100, 100, 10, i%, i%
NEXT i%
