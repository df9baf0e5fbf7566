' Relaxing a plate's temperatures, with untyped variables.
DIM t(61, 61)
FOR x = 0 TO 61 : t(x, 0) = 100 : NEXT x
FOR pass = 1 TO 1500
  FOR y = 1 TO 60
    FOR x = 1 TO 60
      t(x, y) = (t(x - 1, y) + t(x + 1, y) + t(x, y - 1) + t(x, y + 1)) / 4
    NEXT x
  NEXT y
NEXT pass
PRINT STR$(INT(t(30, 30) * 1000))
