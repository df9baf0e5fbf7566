' Multiplying square matrices.
CONST N = 120
DIM a(N, N), b(N, N), c(N, N)
FOR i = 1 TO N : FOR j = 1 TO N : a(i, j) = (i + j) MOD 7 : b(i, j) = (i * j) MOD 5 : NEXT j : NEXT i
FOR pass = 1 TO 10
  FOR i = 1 TO N
    FOR j = 1 TO N
      s = 0
      FOR k = 1 TO N
        s = s + a(i, k) * b(k, j)
      NEXT k
      c(i, j) = s
    NEXT j
  NEXT i
  total = total + c(pass, N - pass)
NEXT pass
PRINT STR$(total)
