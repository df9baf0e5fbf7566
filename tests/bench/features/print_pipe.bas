' PRINT to standard output.
CONST PASSES = 50000
FOR i% = 1 TO PASSES
  PRINT "row"; i%; " is"; i% / 8
NEXT i%
