' Each method of the study reports exactly the pairs that a plain test of the edges or the
' distance gives, each pair once. The counts in the last three scenes are worked out by hand.

OPTION EXPLICIT
CONST MOST = 150

#INCLUDE "../../programs/collision/scene.inc"
#INCLUDE "../../programs/collision/pairs.inc"
#INCLUDE "../../programs/collision/spatial.inc"

DIM INTEGER found(MOST, MOST), k

MakeScene MOST, EVEN, 0
CheckAll "even"
MakeScene MOST, CLUSTERED, 0
CheckAll "clustered"

' Five by five, 20 wide, about the centre of the field, which is a border of both the grid and
' the tree. At 20 apart they only touch. At 19, 40 pairs are side by side and 32 more diagonal.
Lattice 20
CheckAll "touching"
Lattice 19
CheckAll "overlapping"

' Twelve in one place, which no division of the tree can separate, make 66 pairs.
Lattice 0
n = 12
CheckAll "coincident"

SUB Lattice(gap)
  n = 25
  FOR k = 1 TO n
    cx(k) = 400 + gap * ((k - 1) MOD 5 - 2) : cy(k) = 300 + gap * ((k - 1) \ 5 - 2)
    hw(k) = 10 : hh(k) = 10
  NEXT
END SUB

SUB Hit
  INC found(MIN(i, j), MAX(i, j))
END SUB

SUB CheckAll(scene$)
  LOCAL INTEGER circles
  boxes = 0
  circles = Check("CirclesBySqr") + Check("CirclesBySquares") + Check("CirclesByBoxFirst")
  INC circles, Check("CirclesByEarlyExit") + Check("CirclesInSlots")
  GridRebuild
  INC circles, Check("GridChecks")
  TreeRebuild
  INC circles, Check("TreeChecks")
  PRINT scene$; ":"; circles / 7; " pairs of circles,";

  LOCAL INTEGER oblongs
  boxes = 1
  oblongs = Check("Rectangles") + Check("TreeChecks")
  GridRebuild
  INC oblongs, Check("GridChecks")
  PRINT oblongs / 3; " of rectangles"
END SUB

' How many pairs the method finds, all of which have to be right.
FUNCTION Check(method$) AS INTEGER
  LOCAL INTEGER a, b, due
  MATH SET 0, found()
  CALL method$
  FOR a = 1 TO n
    FOR b = a TO n
      IF boxes THEN
        due = cx(a) - hw(a) < cx(b) + hw(b) AND cx(b) - hw(b) < cx(a) + hw(a)
        due = due AND cy(a) - hh(a) < cy(b) + hh(b) AND cy(b) - hh(b) < cy(a) + hh(a)
      ELSE
        due = (cx(a) - cx(b)) ^ 2 + (cy(a) - cy(b)) ^ 2 < (hw(a) + hw(b)) ^ 2
      ENDIF
      IF found(a, b) <> (due AND a <> b) THEN ERROR method$ + " is wrong for " + STR$(a) + ", " + STR$(b)
      INC Check, found(a, b)
    NEXT
  NEXT
END FUNCTION
