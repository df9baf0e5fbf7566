' The main program of each by_*.bas, which are for `mmbasic compare`.
' It calls their SUB FindPairs 100 times, and prints the number of pairs found.

DIM INTEGER hits, pass

MakeScene MOST, EVEN, 0
FOR pass = 1 TO 100
  hits = 0
  FindPairs
NEXT
PRINT "Circles:"; n; "  Pairs:"; hits

SUB Hit
  INC hits
END SUB
