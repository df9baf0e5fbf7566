' A grid and a quadtree. Include pairs.inc first.
'
' Both file an object under its centre alone, in a chain through link(), and
' make up for that by searching far enough around it. So an object that
' straddles a border is neither lost nor found twice.

' Whether the objects are rectangles instead of circles
DIM INTEGER boxes
DIM INTEGER link(MOST), home(MOST), c, q

SUB AllPairs
  IF boxes THEN Rectangles ELSE CirclesBySquares
END SUB

' Tests object i, which is in x, y, w and h, against the chain that starts at j.
SUB Chain
  IF boxes THEN
    DO
      IF ABS(cx(j) - x) < hw(j) + w THEN
        IF ABS(cy(j) - y) < hh(j) + h THEN Hit
      ENDIF
      j = link(j)
    LOOP WHILE j
  ELSE
    DO
      dx = cx(j) - x : dy = cy(j) - y : r = hw(j) + w
      IF dx * dx + dy * dy < r * r THEN Hit
      j = link(j)
    LOOP WHILE j
  ENDIF
END SUB

' ------------------------------------------------------------------- Grid
' Cells are 100 pixels square, which is more than any object. A row holds ten:
' the field's eight and an empty one at each end, so that no neighbour needs a
' range check. There is an empty row at the bottom too.

DIM INTEGER cell(69)

SUB GridRebuild
  MATH SET 0, cell()
  FOR i = 1 TO n
    c = cy(i) \ 100 * 10 + cx(i) \ 100 + 1
    link(i) = cell(c) : cell(c) = i : home(i) = c
  NEXT
END SUB

' The rest of its own cell, and four of the eight neighbours. The other four look this way.
SUB GridChecks
  FOR i = 1 TO n
    x = cx(i) : y = cy(i) : w = hw(i) : h = hh(i) : c = home(i)
    j = link(i) : IF j THEN Chain
    j = cell(c + 1) : IF j THEN Chain
    j = cell(c + 9) : IF j THEN Chain
    j = cell(c + 10) : IF j THEN Chain
    j = cell(c + 11) : IF j THEN Chain
  NEXT
END SUB

' --------------------------------------------------------------- Quadtree
' Node q divides at mx(q), my(q). Its four children start at kid(q), or it is a
' leaf, with a chain of held(q) objects that starts at head(q).

CONST CAPACITY = 4, DEEPEST = 8, NODES = 2 * MOST + 64
DIM INTEGER kid(NODES), head(NODES), held(NODES), level(NODES), used
DIM INTEGER todo(3 * DEEPEST + 4), t
DIM FLOAT mx(NODES), my(NODES), x0, x1, y0, y1

SUB TreeRebuild
  used = 1
  kid(1) = 0 : head(1) = 0 : held(1) = 0 : mx(1) = WIDE / 2 : my(1) = HIGH / 2
  FOR i = 1 TO n
    x = cx(i) : y = cy(i) : q = 1
    DO WHILE kid(q)
      q = kid(q) + (x >= mx(q)) + 2 * (y >= my(q))
    LOOP
    link(i) = head(q) : head(q) = i : home(i) = q
    INC held(q)
    IF held(q) > CAPACITY THEN Divide
  NEXT
END SUB

' Shares leaf q's objects among four new leaves. A leaf that cannot divide just grows.
SUB Divide
  IF level(q) = DEEPEST OR used + 4 > NODES THEN EXIT SUB
  kid(q) = used + 1
  dx = WIDE / (4 << level(q)) : dy = HIGH / (4 << level(q))
  FOR c = 0 TO 3
    INC used
    kid(used) = 0 : head(used) = 0 : held(used) = 0 : level(used) = level(q) + 1
    mx(used) = mx(q) + dx * (2 * (c AND 1) - 1)
    my(used) = my(q) + dy * ((c AND 2) - 1)
  NEXT
  j = head(q)
  DO WHILE j
    c = kid(q) + (cx(j) >= mx(q)) + 2 * (cy(j) >= my(q))
    t = link(j)
    link(j) = head(c) : head(c) = j : home(j) = c
    INC held(c)
    j = t
  LOOP
END SUB

' The rest of its own leaf, and the leaves within reach that have a higher number.
SUB TreeChecks
  FOR i = 1 TO n
    x = cx(i) : y = cy(i) : w = hw(i) : h = hh(i)
    j = link(i) : IF j THEN Chain
    r = MAX(w, h) + LARGEST
    x0 = x - r : x1 = x + r : y0 = y - r : y1 = y + r
    t = 1 : todo(1) = 1
    DO
      q = todo(t) : c = kid(q)
      INC t, -1
      IF c THEN
        IF y0 < my(q) THEN
          IF x0 < mx(q) THEN INC t : todo(t) = c
          IF x1 > mx(q) THEN INC t : todo(t) = c + 1
        ENDIF
        IF y1 > my(q) THEN
          IF x0 < mx(q) THEN INC t : todo(t) = c + 2
          IF x1 > mx(q) THEN INC t : todo(t) = c + 3
        ENDIF
      ELSEIF q > home(i) THEN
        j = head(q) : IF j THEN Chain
      ENDIF
    LOOP WHILE t
  NEXT
END SUB
