' Whole-array arithmetic on 1,000 elements.
CONST PASSES = 20000
DIM a(999), b(999)
FOR i% = 1 TO PASSES
  MATH SET i%, a()
  MATH SCALE a(), 1.5, b()
  INC x, MATH(SUM b()) + MATH(MAX b())
NEXT i%
