' ON ERROR SKIP before a statement that works.
CONST PASSES = 300000
FOR i% = 1 TO PASSES
  ON ERROR SKIP
  x = i% / 2
NEXT i%
