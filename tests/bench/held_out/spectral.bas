' Power iteration on a matrix whose entries a FUNCTION works out.
DIM u(299), v(299)
FOR i = 0 TO 299 : u(i) = 1 : NEXT i
FOR pass = 1 TO 50
  FOR i = 0 TO 299
    s = 0
    FOR j = 0 TO 299 : s = s + Entry(i, j) * u(j) : NEXT j
    v(i) = s
  NEXT i
  FOR i = 0 TO 299 : u(i) = v(i) / v(0) : NEXT i
NEXT pass
answer% = INT(v(0) * 1000000) : PRINT STR$(answer%)

FUNCTION Entry(i, j)
  Entry = 1 / ((i + j) * (i + j + 1) / 2 + i + 1)
END FUNCTION
