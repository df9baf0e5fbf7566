' Shortest routes between all pairs of towns.
DIM INTEGER d(219, 219), i, j, k, total
FOR i = 0 TO 219 : FOR j = 0 TO 219 : d(i, j) = (i * 37 + j * j * 11) MOD 997 + 1 : NEXT : NEXT
FOR k = 0 TO 219
  FOR i = 0 TO 219
    FOR j = 0 TO 219
      IF d(i, k) + d(k, j) < d(i, j) THEN d(i, j) = d(i, k) + d(k, j)
    NEXT
  NEXT
NEXT
FOR i = 0 TO 219 : total = total + d(i, 219 - i) : NEXT
PRINT STR$(total)
