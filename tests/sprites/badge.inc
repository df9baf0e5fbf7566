' Draws a 31x24 picture with no symmetry, and transparent corners, at the top left of page 2.
PAGE WRITE 2
CLS 0
CIRCLE 15, 12, 11, 1, 1.3, RGB(WHITE), RGB(RED)
BOX 0, 0, 8, 6, 0, 0, RGB(CYAN)
TEXT 12, 7, "F", , 1, 1, RGB(YELLOW), -1
PAGE WRITE 0
FOR y = 0 TO 239 STEP 8 : BOX 0, y, 320, 4, 0, 0, RGB(0, 64, 160) : NEXT
