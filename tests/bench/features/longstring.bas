' Building and searching a long string.
CONST PASSES = 2000
DIM a%(1000)
FOR i% = 1 TO PASSES
  LONGSTRING CLEAR a%()
  FOR j% = 1 TO 100 : LONGSTRING APPEND a%(), "twenty bytes of text" : NEXT
  LONGSTRING APPEND a%(), "end"
  INC n%, LINSTR(a%(), "end") + LEN(LGETSTR$(a%(), 50, 100))
NEXT i%
