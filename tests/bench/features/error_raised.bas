' ON ERROR SKIP before a statement that fails.
CONST PASSES = 100000
FOR i% = 1 TO PASSES
  ON ERROR SKIP
  x = i% / n%
NEXT i%
