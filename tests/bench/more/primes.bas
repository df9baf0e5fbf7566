' Trial division in a FUNCTION, with untyped variables.
FOR n = 2 TO 300000
  IF IsPrime(n) THEN count = count + 1
NEXT n
PRINT STR$(count)

FUNCTION IsPrime(x)
  LOCAL d
  FOR d = 2 TO SQR(x)
    IF x MOD d = 0 THEN EXIT FUNCTION
  NEXT d
  IsPrime = 1
END FUNCTION
