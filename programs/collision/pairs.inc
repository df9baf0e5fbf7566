' Ways to test every pair of objects. Each calls Hit once for each colliding
' pair i, j. The including program supplies Hit.
'
' The working variables are short globals, because the interpreter reads a name
' letter by letter and creates a LOCAL afresh at each call.

DIM INTEGER i, j
DIM FLOAT x, y, w, h, dx, dy, r

SUB CirclesBySqr
  FOR i = 1 TO n - 1
    x = cx(i) : y = cy(i) : w = hw(i)
    FOR j = i + 1 TO n
      dx = cx(j) - x : dy = cy(j) - y : r = hw(j) + w
      IF SQR(dx * dx + dy * dy) < r THEN Hit
    NEXT
  NEXT
END SUB

SUB CirclesBySquares
  FOR i = 1 TO n - 1
    x = cx(i) : y = cy(i) : w = hw(i)
    FOR j = i + 1 TO n
      dx = cx(j) - x : dy = cy(j) - y : r = hw(j) + w
      IF dx * dx + dy * dy < r * r THEN Hit
    NEXT
  NEXT
END SUB

' AND always evaluates both sides, so every pair pays for both ABS calls.
SUB CirclesByBoxFirst
  FOR i = 1 TO n - 1
    x = cx(i) : y = cy(i) : w = hw(i)
    FOR j = i + 1 TO n
      dx = cx(j) - x : dy = cy(j) - y : r = hw(j) + w
      IF ABS(dx) < r AND ABS(dy) < r THEN
        IF dx * dx + dy * dy < r * r THEN Hit
      ENDIF
    NEXT
  NEXT
END SUB

' Most pairs are turned away before y or the radius is read.
SUB CirclesByEarlyExit
  FOR i = 1 TO n - 1
    x = cx(i) : y = cy(i) : w = hw(i) : h = w + LARGEST
    FOR j = i + 1 TO n
      IF ABS(cx(j) - x) < h THEN
        dx = cx(j) - x : dy = cy(j) - y : r = hw(j) + w
        IF dx * dx + dy * dy < r * r THEN Hit
      ENDIF
    NEXT
  NEXT
END SUB

' As games often have it: slots that may be empty, and both objects read for each pair.
' A width of 0 would mark an empty slot.
SUB CirclesInSlots
  FOR i = 1 TO n - 1
    IF hw(i) THEN
      FOR j = i + 1 TO n
        IF hw(j) THEN
          dx = cx(j) - cx(i)
          dy = cy(j) - cy(i)
          r = hw(j) + hw(i)
          IF dx * dx + dy * dy < r * r THEN
            Hit
          ENDIF
        ENDIF
      NEXT j
    ENDIF
  NEXT i
END SUB

' As with pygame's colliderect, rectangles that only share an edge do not collide.
SUB Rectangles
  FOR i = 1 TO n - 1
    x = cx(i) : y = cy(i) : w = hw(i) : h = hh(i)
    FOR j = i + 1 TO n
      IF ABS(cx(j) - x) < hw(j) + w THEN
        IF ABS(cy(j) - y) < hh(j) + h THEN Hit
      ENDIF
    NEXT
  NEXT
END SUB
