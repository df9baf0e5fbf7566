' Long diagonal lines.
CONST PASSES = 20000
MODE 1
FOR i% = 1 TO PASSES
  LINE i% MOD 800, 0, 799 - i% MOD 800, 599, 1, i%
NEXT i%
