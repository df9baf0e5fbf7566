' The edit distance between two strings.
DIM INTEGER d(60, 60), i, j, pass, cost, total
a$ = "the quick brown fox jumps over the lazy dog" : b$ = "pack my box with five dozen liquor jugs"
FOR pass = 1 TO 2000
  FOR i = 0 TO LEN(a$) : d(i, 0) = i : NEXT
  FOR j = 0 TO LEN(b$) : d(0, j) = j : NEXT
  FOR i = 1 TO LEN(a$)
    FOR j = 1 TO LEN(b$)
      IF MID$(a$, i, 1) = MID$(b$, j, 1) THEN cost = 0 ELSE cost = 1
      d(i, j) = MIN(d(i - 1, j) + 1, d(i, j - 1) + 1, d(i - 1, j - 1) + cost)
    NEXT
  NEXT
  total = total + d(LEN(a$), LEN(b$))
NEXT
PRINT STR$(total)
