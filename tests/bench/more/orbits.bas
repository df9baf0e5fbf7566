' Five bodies under gravity.
DIM x(4), y(4), vx(4), vy(4), mass(4)
FOR i = 0 TO 4 : x(i) = i * 3 : y(i) = i * i : vy(i) = i / 10 : mass(i) = 5 - i : NEXT
FOR tick = 1 TO 300000
  FOR i = 0 TO 3
    FOR j = i + 1 TO 4
      dx = x(j) - x(i) : dy = y(j) - y(i)
      d = dx * dx + dy * dy + 1
      pull = 0.001 / (d * SQR(d))
      vx(i) = vx(i) + dx * mass(j) * pull : vy(i) = vy(i) + dy * mass(j) * pull
      vx(j) = vx(j) - dx * mass(i) * pull : vy(j) = vy(j) - dy * mass(i) * pull
    NEXT
  NEXT
  FOR i = 0 TO 4 : x(i) = x(i) + vx(i) * 0.001 : y(i) = y(i) + vy(i) * 0.001 : NEXT
NEXT
PRINT STR$(INT(y(0) * 1000))
