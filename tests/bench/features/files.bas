' Writing lines to a file and reading them back.
CONST PASSES = 20
FOR i% = 1 TO PASSES
  OPEN "bench.tmp" FOR OUTPUT AS #1
  FOR j% = 1 TO 2000 : PRINT #1, "line"; j% : NEXT
  CLOSE #1
  OPEN "bench.tmp" FOR INPUT AS #1
  DO WHILE NOT EOF(#1) : LINE INPUT #1, s$ : LOOP
  CLOSE #1
  KILL "bench.tmp"
NEXT i%
