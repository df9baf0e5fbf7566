' Cell sizes, the text position and the errors of TEXT and FONT.
#INCLUDE "expect.inc"
DATA 8,12, 12,20, 16,24, 10,16, 24,32, 32,50, 6,8
FOR n = 1 TO 7
  READ w, h : FONT n, 2
  Expect "font", MM.INFO(FONT), n
  Expect "width", MM.INFO(FONTWIDTH), 2 * w
  Expect "height", MM.INFO(FONTHEIGHT), 2 * h
NEXT
MODE 7
Expect "MODE selects its font", MM.FONTWIDTH * 100 + MM.FONTHEIGHT, 608

TEXT 100, 50, "abc" + CHR$(0) + "def", CM, 1
Expect "TEXT leaves x", MM.INFO(HPOS), 112
Expect "TEXT leaves y", MM.INFO(VPOS), 44
TEXT 0, 0, CHR$(219), , 1, 2, RGB(WHITE)
Expect "a full block fills its cell", PIXEL(15, 23), &HFFFFFF
Expect "and no more", PIXEL(16, 23) + PIXEL(15, 24), 0
TEXT 0, 0, CHR$(1), , 1, 1, RGB(WHITE), RGB(RED)
Expect "a missing character is a blank cell", PIXEL(3, 5), &HFF0000

OPTION CONSOLE SCREEN
CLS
home = MM.INFO(HPOS) + MM.INFO(VPOS)
PRINT : pitch = MM.INFO(VPOS)
FONT 1 : PRINT @(0, 0) STRING$(40, "x"); : full = MM.INFO(HPOS)
PRINT "x"; : wrapped = MM.INFO(HPOS) * 100 + MM.INFO(VPOS)
PIXEL 300, 100, RGB(RED)
PRINT @(0, 221) : bottom = MM.INFO(VPOS)
OPTION CONSOLE BOTH
Expect "CLS homes", home, 0
Expect "font 7's line pitch", pitch, 10
Expect "a full line has not wrapped", full, 320
Expect "one more character wraps", wrapped, 812
Expect "the last line", bottom, 228
Expect "the page scrolled by the overhang", PIXEL(300, 95), &HFF0000

header = MM.INFO(FONT ADDRESS 9)
Expect "a font's header", PEEK(WORD header), &H01410108
POKE BYTE header + 4, &H40
TEXT 0, 0, "A", , 9, 1, RGB(WHITE), 0
Expect "POKE changes a glyph", PIXEL(1, 0) - PIXEL(0, 0), &HFFFFFF

OPTION Y_AXIS UP
TEXT 200, 100, CHR$(219), , 1, 1, RGB(WHITE)
OPTION Y_AXIS DOWN
Expect "with the Y axis up, y is the top row", PIXEL(200, 139) - PIXEL(200, 138), &HFFFFFF

TEXT -2000000000, 2000000000, STRING$(255, "x"), RBI, 6, 15
ExpectError "TEXT 0, 0, " + CHR$(34) + "a" + CHR$(34) + ", " + CHR$(34) + "TL" + CHR$(34), "Justification"
ExpectError "TEXT 0, 0, STR$(1), , 12", "Invalid font #12"
ExpectError "FONT 12", "Invalid font number #12"
ExpectError "FONT 1, 16", "16 is invalid (valid is 1 to 15)"
ExpectError "PRINT @(0, 0, 8)", "Number out of bounds"
ExpectError "GUI BITMAP 0, 0, 1, 16, 8", "Not enough data"
ExpectError "GUI BUTTON #1, STR$(1), 0, 0, 9, 9", "No memory allocated for GUI controls"
PRINT checks%; " checks"

DEFINEFONT #9
  01410108 00000080
END DEFINEFONT
