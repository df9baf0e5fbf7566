' The seven fonts, font 1's symbols, and a font of the program's own.
TEXT 0, 0, "Font 1 `|gjy", , 1
TEXT 110, 0, "Font 7 gjy {0123}", , 7, , RGB(CYAN)
TEXT 0, 12, "Font 2 gjy", , 2, , RGB(YELLOW), RGB(BLUE)
TEXT 130, 12, "Font 4 gjy" + CHR$(1) + CHR$(201) + CHR$(205) + CHR$(187), , 4, , RGB(WHITE), RGB(RED)
TEXT 0, 32, "Font 3 gy", , 3, , RGB(GREEN)
TEXT 150, 30, "Font 5g", , 5, , RGB(ORANGE)
TEXT 0, 62, "-1.2`+3:9=", , 6, , RGB(PINK), RGB(MYRTLE)
FOR code = 127 TO 255
  TEXT (code - 127) MOD 32 * 10, 116 + (code - 127) \ 32 * 14, CHR$(code), , 1
NEXT
TEXT 0, 190, "ABCA", , #9, 4, RGB(GOLD), RGB(COBALT)
GUI BITMAP 140, 190, &H3C4299A581A5423C, , , 4, RGB(YELLOW)
GUI BITMAP 180, 190, CHR$(&HF0) + CHR$(&H0F) + CHR$(&H81) + CHR$(&H81), 16, 2, 5, RGB(RED), RGB(WHITE)

DEFINEFONT #9
  02410808
  7E3C1800 181818FF ' an arrow
  818181FF FF818181 ' a frame
END DEFINEFONT
