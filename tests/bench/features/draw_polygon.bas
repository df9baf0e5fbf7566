' Filled polygons.
CONST PASSES = 5000
MODE 1
DIM x%(5) = (10, 90, 130, 100, 60, 5), y%(5) = (10, 5, 60, 120, 70, 110)
FOR i% = 1 TO PASSES
  POLYGON 6, x%(), y%(), i%, i%
NEXT i%
