' Is ABS dearer than a multiply, and is SQR worth skipping?
' Times single statements, and then whole passes over every pair of 50 objects.

OPTION EXPLICIT
CONST MOST = 50, REPEATS = 1000

#INCLUDE "scene.inc"
#INCLUDE "pairs.inc"
#INCLUDE "pairs_csub.inc"
#INCLUDE "stopwatch.inc"
#INCLUDE "chart.inc"

DIM FLOAT emptyLoop = Fastest("Nothing")
dx = 120 : dy = -75 : r = 20

AddGroup "One statement, in microseconds"
TimeStatement "x = dx * dx", "Multiply", 10, 0
TimeStatement "x = ABS(dx)", "Absolute", 10, 1
TimeStatement "x = SQR(dx)", "Root", 10, 2

AddGroup "One test that fails, in microseconds"
TimeStatement "dx * dx + dy * dy < r * r", "SquaresTest", 1, 0
TimeStatement "ABS(dx) < r AND ABS(dy) < r", "BoxTest", 1, 1
TimeStatement "SQR(dx * dx + dy * dy) < r", "RootTest", 1, 2

MakeScene MOST, EVEN, 0
CirclesBySquares
Remember
AddGroup "Every pair of 50 objects, in milliseconds"
TimeCircles "circles: squared distance", "CirclesBySquares", 0
TimeCircles "circles: ABS box first", "CirclesByBoxFirst", 1
TimeCircles "circles: SQR", "CirclesBySqr", 2
TimeCircles "circles: one ABS, early exit", "CirclesByEarlyExit", 1
TimeCircles "circles: C, in a CSUB", "CirclesInC", 0
AddBar "rectangles", Fastest("Rectangles"), 1
PRINT "Pairs of circles, the same by each method:"; wantedHits

DrawBars "ABS, multiply or SQR"
END

' On a busy PC the empty loop can seem the slower, so it gets another try each time.
SUB TimeStatement(title$, routine$, copies AS INTEGER, shade AS INTEGER)
  emptyLoop = MIN(emptyLoop, Fastest("Nothing"))
  AddBar title$, MAX(0, Fastest(routine$) - emptyLoop) * 1000 / REPEATS / copies, shade
END SUB

SUB TimeCircles(title$, routine$, shade AS INTEGER)
  AddBar title$, Fastest(routine$), shade
  Verify title$
END SUB

SUB CirclesInC
  FindCirclePairs n, cx(), cy(), hw(), hits, digest
END SUB

SUB Nothing
  FOR i = 1 TO REPEATS
  NEXT
END SUB

' Ten copies, since a PC does one in the shadow of the loop itself.
SUB Multiply
  FOR i = 1 TO REPEATS
    x = dx * dx : x = dx * dx : x = dx * dx : x = dx * dx : x = dx * dx
    x = dx * dx : x = dx * dx : x = dx * dx : x = dx * dx : x = dx * dx
  NEXT
END SUB

SUB Absolute
  FOR i = 1 TO REPEATS
    x = ABS(dx) : x = ABS(dx) : x = ABS(dx) : x = ABS(dx) : x = ABS(dx)
    x = ABS(dx) : x = ABS(dx) : x = ABS(dx) : x = ABS(dx) : x = ABS(dx)
  NEXT
END SUB

SUB Root
  FOR i = 1 TO REPEATS
    x = SQR(dx) : x = SQR(dx) : x = SQR(dx) : x = SQR(dx) : x = SQR(dx)
    x = SQR(dx) : x = SQR(dx) : x = SQR(dx) : x = SQR(dx) : x = SQR(dx)
  NEXT
END SUB

SUB SquaresTest
  FOR i = 1 TO REPEATS
    IF dx * dx + dy * dy < r * r THEN Hit
  NEXT
END SUB

SUB BoxTest
  FOR i = 1 TO REPEATS
    IF ABS(dx) < r AND ABS(dy) < r THEN Hit
  NEXT
END SUB

SUB RootTest
  FOR i = 1 TO REPEATS
    IF SQR(dx * dx + dy * dy) < r THEN Hit
  NEXT
END SUB
