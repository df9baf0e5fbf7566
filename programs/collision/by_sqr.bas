' Tests every pair by its distance, with SQR.
' The argument is the number of circles, by default 50.

OPTION EXPLICIT
CONST MOST = CHOICE(MM.CMDLINE$ = "", 50, VAL(MM.CMDLINE$))

#INCLUDE "scene.inc"
#INCLUDE "pairs.inc"
#INCLUDE "passes.inc"

SUB FindPairs
  CirclesBySqr
END SUB
