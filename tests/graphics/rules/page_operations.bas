' Scrolling, and the limits of the commands that join pages.
#INCLUDE "probes.inc"
MODE 5, 8
PAGE RESIZE 2, 4, 3 : PAGE WRITE 2
Start : PAGE SCROLL 2, 1, 1 : PRINT Corner$(4, 3)           ' prints ".#.. .... .##."
Start : PAGE SCROLL 2, 1, 0, -1 : PRINT Corner$(4, 3)       ' prints "###. ##.. ...."
Start : PAGE SCROLL 2, 0, -1, RGB(RED) : PRINT Corner$(4, 3) ' prints "oooo ##.. #..."
Start : BOX XOR_PIXELS 0, 0, 3, 1, RGB(WHITE)
PRINT Corner$(4, 3)                                         ' prints "..#. #... ...."
Refused "PAGE SCROLL 2, 3, 0"       ' prints "3 is invalid (valid is -3 to 2)"
Refused "PAGE COPY 2 TO 0"          ' prints "Page size mismatch - use BLIT"
Refused "PAGE OR_PIXELS 2, 3, 4"    ' prints "Page size mismatch"
Refused "PAGE STITCH 0, 3, 4, 1"    ' prints "0 is invalid (valid is 1 to 60)"
Refused "PAGE WRITE 61"             ' prints "61 is invalid (valid is 0 to 60)"

SUB Start
  CLS : PIXEL 0, 0 : PIXEL 1, 0 : PIXEL 0, 1
END SUB
