' Bullets against rectangles: chains of AND over arrays.
OPTION EXPLICIT
DIM INTEGER bx(39), by(39), ex(29), ey(29), alive(29), i, j, frame, hits
FOR i = 0 TO 39 : bx(i) = i * 20 : by(i) = i * 15 : NEXT
FOR j = 0 TO 29 : ex(j) = j * 26 : ey(j) = (j * 67) MOD 600 : alive(j) = j MOD 5 > 0 : NEXT
FOR frame = 1 TO 6000
  FOR i = 0 TO 39
    by(i) = by(i) - 7
    IF by(i) < 0 THEN by(i) = 599
    FOR j = 0 TO 29
      IF alive(j) THEN
        IF bx(i) > ex(j) AND bx(i) < ex(j) + 24 AND by(i) > ey(j) AND by(i) < ey(j) + 16 THEN INC hits
      END IF
    NEXT
  NEXT
NEXT
PRINT STR$(hits)
