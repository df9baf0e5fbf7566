' LINSTR through 4 KB.
CONST PASSES = 20000
DIM text%(600)
FOR j% = 1 TO 90 : LONGSTRING APPEND text%(), "the quick brown fox jumps over the lazy dog. " : NEXT
FOR i% = 1 TO PASSES
  INC n%, LINSTR(text%(), "cat")
NEXT i%
