' A FOR whose body is one statement leaves its counter where any other would.
DIM a(9), n%(9)
FOR pass = 1 TO 2
  FOR x = 0 TO 9 : a(x) = x * 2 : NEXT
  PRINT x; a(9);
  FOR i% = 9 TO 1 STEP -4 : n%(i% - 1) = i% : NEXT i%
  PRINT " "; i%; n%(8); n%(4); n%(0);
  FOR x = 0 TO 1 STEP 0.5 : a(x) = x + 7 : NEXT
  PRINT x; a(0); a(1);
  FOR i% = 1 TO 20 : INC i%, i% : NEXT
  PRINT i%;
  FOR i% = 1 TO 2 : FOR j% = 1 TO 3 : INC count : NEXT j%, i%
  PRINT count;
  ON ERROR IGNORE
  FOR i% = 7 TO 11 : n%(i%) = 1 : NEXT
  ON ERROR ABORT
  PRINT i%; n%(9); RIGHT$(MM.ERRMSG$, 20)
NEXT pass
