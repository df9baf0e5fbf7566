' Arithmetic on vectors of three elements.
CONST PASSES = 50000
DIM a(2) = (1, 2, 3), b(2), c(2)
FOR i% = 1 TO PASSES
  MATH SCALE a(), i%, b()
  MATH V_CROSS a(), b(), c()
  INC x, MATH(DOTPRODUCT a(), b()) + MATH(MAGNITUDE c())
NEXT i%
