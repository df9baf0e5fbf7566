' Bytes of an array, by address.
CONST PASSES = 300000
DIM a%(127)
p% = PEEK(VARADDR a%())
FOR i% = 1 TO PASSES
  POKE BYTE p% + (i% AND 1023), i% AND 255
  INC n%, PEEK(BYTE p% + (i% AND 511)) + PEEK(VAR a%(), 5)
NEXT i%
