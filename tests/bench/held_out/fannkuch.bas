' Flipping the prefixes of every permutation of nine.
OPTION DEFAULT INTEGER
CONST N = 9
DIM p(N), q(N), c(N)
FOR i = 0 TO N - 1 : p(i) = i : NEXT
r = N
DO
  DO WHILE r > 1 : c(r - 1) = r : r = r - 1 : LOOP
  FOR i = 0 TO N - 1 : q(i) = p(i) : NEXT
  DO WHILE q(0) <> 0
    i = 0 : j = q(0)
    DO WHILE i < j
      t = q(i) : q(i) = q(j) : q(j) = t
      i = i + 1 : j = j - 1
    LOOP
    flips% = flips% + 1
  LOOP
  DO
    IF r = N THEN PRINT STR$(flips%) : END
    t = p(0)
    FOR i = 0 TO r - 1 : p(i) = p(i + 1) : NEXT
    p(r) = t : c(r) = c(r) - 1
    IF c(r) > 0 THEN EXIT DO
    r = r + 1
  LOOP
LOOP
