' TEXT.
CONST PASSES = 10000
MODE 1
FOR i% = 1 TO PASSES
  TEXT i% MOD 500, i% MOD 580, "The quick brown fox jumps"
NEXT i%
