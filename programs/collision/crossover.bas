' With how many circles do a grid and a quadtree start to beat all pairs, rebuild
' included? And how many can each method handle in one frame at 60 Hz, if the
' program does nothing else? Every time is the mean over three scenes.

OPTION EXPLICIT
CONST MOST = 10000, SCENES = 3, GIVE_UP = 400

#INCLUDE "scene.inc"
#INCLUDE "pairs.inc"
#INCLUDE "spatial.inc"
#INCLUDE "stopwatch.inc"

DIM INTEGER spread

FOR spread = EVEN TO CLUSTERED
  PRINT "Objects, "; layoutName$(spread)
  PRINT "  the grid wins from              "; Crossover$("WholeGrid")
  PRINT "  the quadtree wins from          "; Crossover$("WholeTree")
  PRINT "  in a frame: all pairs, in slots"; InOneFrame("CirclesInSlots")
  PRINT "  in a frame: all pairs          "; InOneFrame("AllPairs")
  PRINT "  in a frame: early exit         "; InOneFrame("CirclesByEarlyExit")
  PRINT "  in a frame: grid               "; InOneFrame("WholeGrid")
  PRINT "  in a frame: quadtree           "; InOneFrame("WholeTree")
NEXT
END

SUB WholeGrid
  GridRebuild
  GridChecks
END SUB

SUB WholeTree
  TreeRebuild
  TreeChecks
END SUB

FUNCTION MeanTime(routine$, count AS INTEGER)
  LOCAL INTEGER variant
  FOR variant = 1 TO SCENES
    MakeScene count, spread, variant
    INC MeanTime, Fastest(routine$) / SCENES
  NEXT
END FUNCTION

' The first of three counts in a row that the method wins. Counts go up by about 5%.
FUNCTION Crossover$(routine$)
  LOCAL INTEGER count = 2, wins
  DO WHILE wins < 3 AND count < GIVE_UP
    IF MeanTime(routine$, count) < MeanTime("AllPairs", count) THEN INC wins ELSE wins = 0
    IF wins = 1 THEN Crossover$ = STR$(count)
    INC count, 1 + count \ 20
  LOOP
  IF wins < 3 THEN Crossover$ = "more than " + STR$(GIVE_UP)
END FUNCTION

' Doubles the count until it is too slow, and then halves the gap.
FUNCTION InOneFrame(routine$) AS INTEGER
  LOCAL INTEGER fits = 1, tooMany = MOST + 1, count
  DO WHILE tooMany - fits > 1 + fits \ 50
    count = MIN(2 * fits, (fits + tooMany) \ 2)
    IF MeanTime(routine$, count) <= 1000 / 60 THEN fits = count ELSE tooMany = count
  LOOP
  InOneFrame = fits
END FUNCTION
