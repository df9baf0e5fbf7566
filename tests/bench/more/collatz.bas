' Integer division and remainders in a DO loop.
DIM INTEGER start, n, steps, longest
FOR start = 1 TO 100000
  n = start : steps = 0
  DO WHILE n > 1
    IF n MOD 2 = 0 THEN n = n \ 2 ELSE n = 3 * n + 1
    INC steps
  LOOP
  IF steps > longest THEN longest = steps
NEXT
PRINT STR$(longest)
