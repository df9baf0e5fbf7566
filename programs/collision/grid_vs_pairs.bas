' Does a grid pay for its rebuild with only 50 objects?
' Times 1,000 passes of each method over circles, which takes a CMM2 about three minutes.
' An argument sets another number of passes.

OPTION EXPLICIT
CONST MOST = 50

#INCLUDE "scene.inc"
#INCLUDE "pairs.inc"
#INCLUDE "spatial.inc"
#INCLUDE "stopwatch.inc"
#INCLUDE "chart.inc"

DIM INTEGER rounds = VAL(MM.CMDLINE$), spread
IF rounds < 1 THEN rounds = 1000

FOR spread = EVEN TO CLUSTERED
  MakeScene MOST, spread, 0
  AddGroup "50 objects, " + layoutName$(spread) + ": milliseconds for " + STR$(rounds) + " passes"
  AddBar "all pairs", Batch("AllPairs", rounds), 0
  Remember
  TimeMethod "grid", "GridRebuild", "GridChecks", 1
  TimeMethod "quadtree", "TreeRebuild", "TreeChecks", 2
  PRINT "Pairs, the same by each method:"; wantedHits
NEXT

DrawBars "All pairs, grid or quadtree"
END

SUB TimeMethod(title$, rebuild$, checks$, shade AS INTEGER)
  LOCAL FLOAT rebuilding = Batch(rebuild$, rounds), checking = Batch(checks$, rounds)
  Verify title$
  AddBar title$ + ": rebuild", rebuilding, shade
  AddBar title$ + ": checks", checking, shade
  AddBar title$ + ": both", rebuilding + checking, shade
END SUB
