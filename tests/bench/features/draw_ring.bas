' The outline of a large circle.
CONST PASSES = 5000
MODE 1
FOR i% = 1 TO PASSES
  CIRCLE 400, 300, 250, 1, 1, RGB(RED)
NEXT i%
