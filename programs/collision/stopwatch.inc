' Times a method with TIMER, and makes sure that it finds the right pairs.

DIM INTEGER hits, digest, wantedHits, wantedDigest

' The digest is the same in whatever order the pairs come, and either way round.
SUB Hit
  INC hits
  INC digest, i * j * (i + j)
END SUB

' Milliseconds for `passes` calls of a SUB. hits and digest are left as one call gives them.
FUNCTION Batch(routine$, passes AS INTEGER)
  LOCAL INTEGER pass
  hits = 0 : digest = 0
  LOCAL FLOAT began = TIMER
  FOR pass = 1 TO passes
    CALL routine$
  NEXT
  Batch = TIMER - began
  hits = hits \ passes : digest = digest \ passes
END FUNCTION

' Milliseconds for one call. A batch is made long enough for TIMER, and the best of up to
' seven counts, because on a PC other programs get in the way.
FUNCTION Fastest(routine$)
  LOCAL INTEGER passes = 1, round
  LOCAL FLOAT best = Batch(routine$, 1)
  DO WHILE best < 1
    passes = passes * 2
    best = Batch(routine$, passes)
  LOOP
  FOR round = 2 TO MIN(7, 300 / best)
    best = MIN(best, Batch(routine$, passes))
  NEXT
  Fastest = best / passes
END FUNCTION

' The pairs just found are those that the next methods have to find.
SUB Remember
  wantedHits = hits : wantedDigest = digest
END SUB

SUB Verify(method$)
  IF hits <> wantedHits OR digest <> wantedDigest THEN ERROR method$ + " found other pairs"
END SUB

' Three or more significant digits, in a column 12 wide.
FUNCTION Figure$(amount)
  LOCAL INTEGER places = MAX(0, 2 - INT(LOG(MAX(amount, 0.00001)) / LOG(10)))
  Figure$ = RIGHT$(SPACE$(12) + STR$(amount, 0, places), 12)
END FUNCTION
