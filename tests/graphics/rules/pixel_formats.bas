' What each depth stores for a colour, and what PIXEL() makes of it.
#INCLUDE "probes.inc"
CONST TAN_BROWN = RGB(&HC8, &H96, &H4B)
MODE 8, 8 : PIXEL 1, 0, TAN_BROWN
PRINT HEX$(PEEK(BYTE MM.INFO(WRITE PAGE) + 1)) " " HEX$(PIXEL(1, 0))    ' prints "D1 ECA55F"
PIXEL 0, 0 : PRINT HEX$(PIXEL(0, 0)) " " HEX$(RGB(WHITE))               ' prints "FFFFFF FFFFFFF"
PIXEL 0, 0, RGB(NOTBLACK) : PRINT HEX$(PIXEL(0, 0))                     ' prints "100"
PIXEL 0, 0, RGB(31, 31, 63) : PRINT PEEK(BYTE MM.INFO(WRITE PAGE))      ' prints " 0"
MODE 8, 12 : PIXEL 1, 0, RGB(&HC8, &H96, &H4B, 5)
PRINT HEX$(PEEK(WORD MM.INFO(WRITE PAGE))) " " HEX$(PIXEL(1, 0))        ' prints "5C940000 5CC9944"
MODE 8, 16 : PIXEL 1, 0, TAN_BROWN
PRINT HEX$(PEEK(WORD MM.INFO(WRITE PAGE))) " " HEX$(PIXEL(1, 0))        ' prints "CCA90000 CD954A"
MODE 8, 32 : PIXEL 1, 0, TAN_BROWN
PRINT HEX$(PEEK(WORD MM.INFO(WRITE PAGE) + 4)) " " HEX$(PIXEL(1, 0))    ' prints "FC8964B C8964B"
