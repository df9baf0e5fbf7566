' Bubble sort, with untyped variables.
n = 1500
DIM v(n)
seed = 7
FOR pass = 1 TO 6
  FOR i = 1 TO n : seed = (seed * 75 + 74) MOD 65537 : v(i) = seed : NEXT i
  FOR i = 1 TO n - 1
    FOR j = 1 TO n - i
      IF v(j) > v(j + 1) THEN t = v(j) : v(j) = v(j + 1) : v(j + 1) = t
    NEXT j
  NEXT i
  total = total + v(100)
NEXT pass
PRINT STR$(total)
