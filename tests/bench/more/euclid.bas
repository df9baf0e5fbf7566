' A FUNCTION with a loop and locals.
FOR i% = 1 TO 1200
  FOR j% = 1 TO 1000
    total% = total% + Gcd%(i%, j%)
  NEXT
NEXT
PRINT STR$(total%)

FUNCTION Gcd%(x%, y%)
  LOCAL a% = x%, b% = y%, t%
  DO WHILE b% <> 0
    t% = a% MOD b% : a% = b% : b% = t%
  LOOP
  Gcd% = a%
END FUNCTION
