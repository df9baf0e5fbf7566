' Tests every pair by its squared distance, in C.
' The argument is the number of circles, by default 50.

OPTION EXPLICIT
CONST MOST = CHOICE(MM.CMDLINE$ = "", 50, VAL(MM.CMDLINE$))
DIM INTEGER digest

#INCLUDE "scene.inc"
#INCLUDE "pairs_csub.inc"
#INCLUDE "passes.inc"

SUB FindPairs
  FindCirclePairs n, cx(), cy(), hw(), hits, digest
END SUB
