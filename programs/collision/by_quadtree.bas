' Tests only the pairs in nearby leaves of a quadtree.
' The argument is the number of circles, by default 50.

OPTION EXPLICIT
CONST MOST = CHOICE(MM.CMDLINE$ = "", 50, VAL(MM.CMDLINE$))

#INCLUDE "scene.inc"
#INCLUDE "pairs.inc"
#INCLUDE "spatial.inc"
#INCLUDE "passes.inc"

SUB FindPairs
  TreeRebuild
  TreeChecks
END SUB
