' Filled triangles.
CONST PASSES = 10000
MODE 1
FOR i% = 1 TO PASSES
  TRIANGLE i% MOD 600, 10, 100 + i% MOD 600, 40, 30 + i% MOD 600, 120, i%, i%
NEXT i%
