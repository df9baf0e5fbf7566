' EVAL of ever-new text.
CONST PASSES = 50000
FOR i% = 1 TO PASSES
  INC x, EVAL("2 * " + STR$(i%) + " + x / 1e9")
NEXT i%
