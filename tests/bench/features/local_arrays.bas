' A SUB with LOCAL arrays and a string.
CONST PASSES = 100000
SUB work k%
LOCAL a(20), b%(5), s$
a(3) = k% : b%(1) = k% : s$ = "x"
END SUB
FOR i% = 1 TO PASSES
  work i%
NEXT i%
