' Each orientation against its point (a red cross), at the start, the centre and the end.
FOR turn = 1 TO 5
  FOR place = 1 TO 3
    x = turn * 62 - 28 : y = place * 66 - 30
    align$ = MID$("LCR", place, 1) + MID$("TMB", place, 1) + MID$("NVIUD", turn, 1)
    TEXT x, y, "Fg1", align$, 1, 1, RGB(WHITE), RGB(BLUE)
    LINE x - 3, y, x + 3, y, , RGB(RED) : LINE x, y - 3, x, y + 3, , RGB(RED)
  NEXT
NEXT
BOX 0, 215, 320, 10, 0, 0, RGB(MIDGREEN)
TEXT -9, 208, "Clipped", LT, 1, 2, RGB(YELLOW), -1
TEXT 330, 246, "corner", RB, 1, 3, RGB(CYAN), -1
TEXT 140, 250, "Up", LTU, 1, 3, RGB(PINK), -1
