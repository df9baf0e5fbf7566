' Members of an array of structures.
CONST PASSES = 300000
TYPE body
x AS FLOAT
v AS FLOAT
END TYPE
DIM b(99) AS body
FOR i% = 1 TO PASSES
  j% = i% MOD 100
  b(j%).v = b(j%).v + 0.5
  INC b(j%).x, b(j%).v
NEXT i%
