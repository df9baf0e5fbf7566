' Arithmetic with a tick armed.
CONST PASSES = 500000
SETTICK 10, tick
SUB tick
INC n%
END SUB
FOR i% = 1 TO PASSES
  x = x + i% * 0.5
NEXT i%
