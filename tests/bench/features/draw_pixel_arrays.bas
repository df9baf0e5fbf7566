' A thousand pixels from arrays.
CONST PASSES = 5000
MODE 1
DIM x%(999), y%(999), c%(999)
FOR j% = 0 TO 999 : x%(j%) = j% * 7 MOD 800 : y%(j%) = j% * 13 MOD 600 : c%(j%) = j% * 16001 : NEXT
FOR i% = 1 TO PASSES
  PIXEL x%(), y%(), c%()
NEXT i%
