' Numbers to text and back.
CONST PASSES = 100000
FOR i% = 1 TO PASSES
  INC x, VAL(STR$(i% / 7)) + LEN(HEX$(i%)) + LEN(FORMAT$(i% / 3, "%.2f"))
NEXT i%
