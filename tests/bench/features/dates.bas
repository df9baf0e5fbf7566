' The time and the date as text.
CONST PASSES = 50000
FOR i% = 1 TO PASSES
  INC n%, LEN(TIME$ + DATE$ + DATETIME$(i%))
NEXT i%
