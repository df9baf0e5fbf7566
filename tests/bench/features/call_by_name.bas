' CALL of a SUB and a FUNCTION.
CONST PASSES = 100000
SUB bump k%
INC k%
END SUB
FUNCTION twice%(k%)
twice% = 2 * k%
END FUNCTION
FOR i% = 1 TO PASSES
  CALL "bump", n%
  INC x, CALL("twice%", i%)
NEXT i%
