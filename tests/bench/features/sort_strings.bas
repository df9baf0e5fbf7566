' SORT of 500 strings, with an index.
CONST PASSES = 40
DIM a$(499) LENGTH 12, order%(499)
FOR i% = 1 TO PASSES
  FOR j% = 0 TO 499 : a$(j%) = STR$((j% * 7919 + i%) MOD 2003) : NEXT
  SORT a$(), order%()
NEXT i%
