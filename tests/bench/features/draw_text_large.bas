' A line of text at twice the size.
CONST PASSES = 3000
MODE 1
FOR i% = 1 TO PASSES
  TEXT 10, 10, "The quick brown fox jumps over the lazy dog", "LT", 1, 2, RGB(RED), -1
NEXT i%
