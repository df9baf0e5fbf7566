' Marching rays through a map, mixing integers and floats.
DIM INTEGER wall(15, 15), i, column, steps, total
FOR i = 0 TO 15 : wall(i, 0) = 1 : wall(i, 15) = 1 : wall(0, i) = 1 : wall(15, i) = 1 : NEXT
FOR frame = 1 TO 100
  FOR column = 0 TO 319
    angle = frame / 10 + column / 320
    dx = COS(angle) / 32 : dy = SIN(angle) / 32
    x = 7.3 : y = 8.1 : steps = 0
    DO
      x = x + dx : y = y + dy
      steps = steps + 1
    LOOP UNTIL wall(INT(x), INT(y))
    total = total + INT(20000 / steps)
  NEXT
NEXT
PRINT STR$(total)
