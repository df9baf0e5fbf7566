' Bouncing particles, moved by a SUB that takes elements by reference.
DIM x(499), y(499), vx(499), vy(499)
FOR i = 0 TO 499 : x(i) = i : y(i) = i / 2 : vx(i) = i MOD 7 - 3 : vy(i) = i MOD 5 - 2 : NEXT i
FOR tick = 1 TO 5000
  FOR i = 0 TO 499
    vy(i) = vy(i) + 0.125
    Move x(i), vx(i), 800
    Move y(i), vy(i), 600
  NEXT i
NEXT tick
PRINT STR$(bounces)

SUB Move(p, v, size)
  p = p + v
  IF p < 0 OR p > size THEN v = -v : p = p + v : bounces = bounces + 1
END SUB
