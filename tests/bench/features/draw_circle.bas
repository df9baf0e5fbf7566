' Filled circles.
CONST PASSES = 5000
MODE 1
FOR i% = 1 TO PASSES
  CIRCLE 100 + i% MOD 600, 300, 50, 1, 1, i%, i%
NEXT i%
