' Splitting a line into words and counting them in a table.
DIM known$(40), counts%(40)
text$ = "it was the best of times it was the worst of times it was the age of wisdom "
FOR pass% = 1 TO 60000
  rest$ = text$
  DO WHILE rest$ <> ""
    p% = INSTR(rest$, " ")
    w$ = LEFT$(rest$, p% - 1) : rest$ = MID$(rest$, p% + 1)
    FOR i% = 1 TO n%
      IF known$(i%) = w$ THEN EXIT FOR
    NEXT i%
    IF i% > n% THEN n% = i% : known$(i%) = w$
    counts%(i%) = counts%(i%) + 1
  LOOP
NEXT pass%
PRINT STR$(counts%(1) + n%)
