' EXECUTE of ever-new text.
CONST PASSES = 50000
FOR i% = 1 TO PASSES
  EXECUTE "x = x + " + STR$(i%)
NEXT i%
