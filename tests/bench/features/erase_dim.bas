' ERASE and DIM over again.
CONST PASSES = 50000
FOR i% = 1 TO PASSES
  DIM a(10)
  a(1) = i%
  ERASE a
NEXT i%
