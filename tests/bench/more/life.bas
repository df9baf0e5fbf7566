' Conway's Life on a two-dimensional array.
OPTION DEFAULT INTEGER
DIM old(81, 61), fresh(81, 61)
FOR y = 1 TO 60 : FOR x = 1 TO 80 : old(x, y) = (x * x + y * 7) MOD 5 < 2 : NEXT : NEXT
FOR generation = 1 TO 500
  FOR y = 1 TO 60
    FOR x = 1 TO 80
      n = old(x-1, y-1) + old(x, y-1) + old(x+1, y-1) + old(x-1, y) + old(x+1, y) + old(x-1, y+1) + old(x, y+1) + old(x+1, y+1)
      IF n = 3 OR (n = 2 AND old(x, y) = 1) THEN fresh(x, y) = 1 ELSE fresh(x, y) = 0
    NEXT
  NEXT
  FOR y = 1 TO 60 : FOR x = 1 TO 80 : old(x, y) = fresh(x, y) : total = total + old(x, y) : NEXT : NEXT
NEXT
PRINT STR$(total)
