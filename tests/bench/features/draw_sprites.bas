' Eight sprites of 32 by 32, moved one at a time.
CONST PASSES = 3000
MODE 1
CIRCLE 16, 16, 15, 1, 1, RGB(RED), RGB(GREEN)
FOR j% = 1 TO 8 : SPRITE READ j%, 0, 0, 32, 32 : NEXT
FOR i% = 1 TO PASSES
  FOR j% = 1 TO 8 : SPRITE SHOW j%, i% MOD 700, j% * 60, 1 : NEXT
NEXT i%
