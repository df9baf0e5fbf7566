' SORT of 2,000 floats.
CONST PASSES = 20
DIM a(1999)
FOR i% = 1 TO PASSES
  FOR j% = 0 TO 1999 : a(j%) = (j% * 7919 + i%) MOD 2003 : NEXT
  SORT a()
NEXT i%
