' Page 3 holds a disc on blue and page 4 a triangle. Each tile is one way of joining them:
' copy, transparent copy, merge; stitch, XOR, scroll with wrapping; scroll with a fill,
' BOX OR_PIXELS, and a window onto a framebuffer that has been partly restored.
' At 12 bits XOR cancels the opacity too, so the triangle becomes a hole.
DIM INTEGER tile, p
FOR p = 3 TO 5 : PAGE RESIZE p, 100, 74 : NEXT
PAGE WRITE 3 : CLS RGB(BLUE) : CIRCLE 50, 37, 28, 1, 1, RGB(WHITE), RGB(RED)
PAGE WRITE 4 : CLS : TRIANGLE 10, 65, 50, 5, 90, 65, RGB(YELLOW), RGB(GREEN)
PAGE COPY 3 TO 5 : ShowTile
PAGE COPY 4, 5, I, T : ShowTile
PAGE MERGE 3, 4, 5, RGB(GREEN) : ShowTile
PAGE STITCH 3, 4, 5, 40 : ShowTile
PAGE XOR_PIXELS 3, 4, 5 : ShowTile
PAGE COPY 3 TO 5 : PAGE SCROLL 5, 40, 20 : ShowTile
PAGE COPY 3 TO 5 : PAGE SCROLL 5, -30, -20, RGB(GREY) : ShowTile
PAGE COPY 3 TO 5 : PAGE WRITE 5 : BOX OR_PIXELS 20, 20, 70, 20, RGB(GREEN) : ShowTile
FRAMEBUFFER CREATE 400, 300 : FRAMEBUFFER WRITE
CLS RGB(BROWN) : CIRCLE 350, 263, 30, 8, 1, RGB(CYAN)
FRAMEBUFFER BACKUP
CLS RGB(MYRTLE)
FRAMEBUFFER RESTORE 300, 226, 60, 74
FRAMEBUFFER WINDOW 300, 226, 5 : ShowTile

SUB ShowTile
  PAGE WRITE 0
  BLIT 0, 0, 5 + (tile MOD 3) * 105, 4 + (tile \ 3) * 79, 100, 74, 5
  INC tile
END SUB
