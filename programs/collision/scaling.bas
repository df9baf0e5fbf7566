' How all pairs, a grid and a quadtree grow with the number of objects.
'
' It goes up to 1,000 circles, which takes a CMM2 about two minutes. The argument
' 10000 goes further, and takes one over an hour. The word BOXES uses rectangles.

OPTION EXPLICIT
CONST MOST = 10000, SIZES = 10

#INCLUDE "scene.inc"
#INCLUDE "pairs.inc"
#INCLUDE "spatial.inc"
#INCLUDE "stopwatch.inc"
#INCLUDE "chart.inc"

DIM INTEGER counts(SIZES - 1) = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000)
DIM INTEGER upTo = VAL(MM.CMDLINE$), last, spread, size, lowPower, highPower
DIM FLOAT took(2, 1, SIZES - 1), least = 1E9, greatest
DIM methodName$(2) = ("all pairs", "grid", "quadtree"), shape$ = "circles"

IF upTo < 20 THEN upTo = 1000
IF INSTR(UCASE$(MM.CMDLINE$), "BOXES") THEN boxes = 1 : shape$ = "rectangles"
FOR size = 0 TO SIZES - 1
  IF counts(size) <= upTo THEN last = size
NEXT

FOR spread = EVEN TO CLUSTERED
  PRINT "Milliseconds a pass: "; shape$; ", "; layoutName$(spread)
  PRINT " objects   pairs   all pairs  grid build grid checks  tree build tree checks"
  FOR size = 0 TO last
    MakeScene counts(size), spread, 0
    Keep 0, Fastest("AllPairs")
    Remember
    PRINT STR$(n, 8); STR$(hits, 8); Figure$(took(0, spread, size));
    TimeMethod 1, "GridRebuild", "GridChecks"
    TimeMethod 2, "TreeRebuild", "TreeChecks"
    PRINT
  NEXT
NEXT

lowPower = INT(LOG(least) / LOG(10))
highPower = INT(LOG(greatest) / LOG(10)) + 1
BeginChart "Milliseconds to find the colliding " + shape$
DrawPanel EVEN, 80
DrawPanel CLUSTERED, 470
FOR size = 0 TO 2
  BOX 190 + 160 * size, 574, 24, 4, 1, hue(size), hue(size)
  TEXT 222 + 160 * size, 576, methodName$(size), "LM", 4, 1, INK
NEXT
END

SUB TimeMethod(method AS INTEGER, rebuild$, checks$)
  LOCAL FLOAT rebuilding = Fastest(rebuild$), checking = Fastest(checks$)
  Verify methodName$(method)
  Keep method, rebuilding + checking
  PRINT Figure$(rebuilding); Figure$(checking);
END SUB

SUB Keep(method AS INTEGER, ms)
  took(method, spread, size) = ms
  least = MIN(least, ms) : greatest = MAX(greatest, ms)
END SUB

' Both axes are logarithmic.
FUNCTION Across(count)
  Across = 300 * LOG(count / 10) / LOG(counts(last) / 10)
END FUNCTION

FUNCTION Down(ms)
  Down = 510 - 430 * (LOG(ms) / LOG(10) - lowPower) / (highPower - lowPower)
END FUNCTION

SUB DrawPanel(layout AS INTEGER, edge AS INTEGER)
  LOCAL INTEGER k, method, px, py, oldX, oldY
  TEXT edge + 150, 60, layoutName$(layout), "CM", 4, 1, INK
  TEXT edge + 150, 544, "objects", "CM", 1, 1, INK
  FOR k = lowPower TO highPower
    py = Down(10.0 ^ k)
    LINE edge, py, edge + 300, py, 1, FAINT
    TEXT edge - 6, py, STR$(10.0 ^ k, 0, MAX(0, -k)), "RM", 1, 1, INK
  NEXT
  FOR k = 0 TO last STEP 3
    px = edge + Across(counts(k))
    LINE px, 80, px, 510, 1, FAINT
    TEXT px, 518, STR$(counts(k)), "CT", 1, 1, INK
  NEXT
  IF least < 1000 / 60 AND greatest > 1000 / 60 THEN
    py = Down(1000 / 60)
    LINE edge, py, edge + 300, py, 1, RGB(255, 96, 128)
    ' The label goes at the end that the curves leave free.
    px = edge + 4 + 164 * (py > 295)
    TEXT px, py - 2, "a frame at 60 Hz", "LB", 1, 1, RGB(255, 96, 128), -1
  ENDIF
  FOR method = 0 TO 2
    FOR k = 0 TO last
      px = edge + Across(counts(k)) : py = Down(took(method, layout, k))
      IF k THEN LINE oldX, oldY, px, py, 1, hue(method)
      CIRCLE px, py, 3, 1, 1, hue(method), hue(method)
      oldX = px : oldY = py
    NEXT
  NEXT
END SUB
