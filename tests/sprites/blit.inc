' Rows: BLIT with flags 0 to 7; BLIT WRITE with the same; sprites stacked, repaired and scrolled.
BLIT READ #1, 0, 0, 31, 24, 2
FOR flags = 0 TO 7
  BLIT 0, 0, 4 + flags * 39, 30, 31, 24, 2, flags
  BLIT WRITE #1, 4 + flags * 39, 60, flags
NEXT
' Mirrored and cut off by the edges.
BLIT 0, 0, -12, -8, 31, 24, 2, 7
BLIT 0, 0, 304, 226, 31, 24, 2, 5
' Onto itself, overlapping.
BLIT 0, 0, 4, 92, 31, 24, 2
BLIT 4, 92, 14, 98, 31, 24

' The lowest of three moves safely, and then the middle one goes.
SPRITE COPY 1, 2, 7
FOR n = 1 TO 3 : SPRITE SHOW n, 70 + n * 10, 95 + n * 4, 1 : NEXT
SPRITE SHOW SAFE 1, 84, 116, 1, 3
SPRITE HIDE SAFE 2
' Sprite 4 is replaced by its mirror image, and sprite 6 moves right.
SPRITE SHOW 4, 170, 100, 2 : SPRITE SWAP 4, 5, 1
SPRITE SHOW 6, 210, 100, 2 : SPRITE NEXT 6, 270, 100 : SPRITE MOVE
' Layer 0 travels with the scrolled region; layer 1 stays.
BOX 20, 160, 200, 60, 2, RGB(GREEN)
SPRITE SHOW 7, 40, 185, 0 : SPRITE SHOW 8, 40, 185, 1
SPRITE SCROLLR 20, 160, 200, 60, 50, 12
