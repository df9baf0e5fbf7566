' A breadth-first search of a grid.
OPTION EXPLICIT
CONST W = 100, H = 100
DIM INTEGER far(W * H), queue(W * H), turn(3) = (1, -1, W, -W), pass, total
FOR pass = 1 TO 200 : total = total + Farthest(W + 1 + pass MOD 5) : NEXT
PRINT STR$(total)

FUNCTION Farthest(start AS INTEGER) AS INTEGER
  LOCAL INTEGER head, tail, here, there, k
  FOR k = 0 TO W * H : far(k) = -1 : NEXT
  far(start) = 0 : queue(0) = start : tail = 1
  DO WHILE head < tail
    here = queue(head) : head = head + 1
    FOR k = 0 TO 3
      there = here + turn(k)
      IF there >= 0 AND there < W * H THEN
        IF far(there) < 0 AND there MOD 13 <> 0 THEN
          far(there) = far(here) + 1
          queue(tail) = there : tail = tail + 1
        END IF
      END IF
    NEXT
  LOOP
  Farthest = far(here)
END FUNCTION
