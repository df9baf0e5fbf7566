' What buffers hold, what counts as transparent, and the errors of BLIT, SPRITE and IMAGE.
#INCLUDE "../text/expect.inc"
MODE 7, 12
PAGE WRITE 2 : CLS 0 : PIXEL 1, 0, RGB(0, 0, 0) : PIXEL 2, 0, RGB(RED)
BLIT READ #1, 0, 0, 3, 1
PAGE WRITE 0 : CLS RGB(BLUE)
BLIT WRITE #1, 0, 0
Expect "zero is transparent", PIXEL(0, 0), RGB(BLUE)
Expect "opaque black is not", PIXEL(1, 0), RGB(0, 0, 0)
Expect "the buffer's bytes", PEEK(SHORT SPRITE(A, 1) + 4) AND &HFFFF, &HFF00
SPRITE TRANSPARENCY 1, 5
BLIT WRITE #1, 0, 0, 0
Expect "TRANSPARENCY sets opacity", PIXEL(2, 0), &H5FF0000
Expect "but not on clear pixels", PIXEL(0, 0), 0
SPRITE CLOSE ALL

MODE 7, 8
PIXEL 0, 0, RGB(RED) : PIXEL 1, 0, RGB(GREEN) : PIXEL 2, 0, RGB(BLUE)
BLIT 0, 0, 10, 0, 3, 1, , 1
Expect "an odd width mirrors whole", PIXEL(10, 0) + PIXEL(11, 0), &H00FFFF
BLIT 0, 0, 1, 0, 3, 1
Expect "overlap is safe", PIXEL(3, 0), &H0000FF
BLIT -2000000000, 0, 2000000000, 0, 2000000000, 2000000000
BLIT READ 1, 10, 0, 3, 1
SPRITE SHOW 1, 50, 50, 1
Expect "PIXEL() sees a sprite", PIXEL(52, 50), &HFF0000
PIXEL 52, 50, RGB(WHITE) : SPRITE HIDE 1
Expect "what was drawn over it is lost", PIXEL(52, 50), 0
IMAGE RESIZE_FAST 10, 0, 3, 1, 0, 10, 6, 1
Expect "RESIZE_FAST doubles each pixel", PIXEL(1, 10) + PIXEL(2, 10) + PIXEL(4, 10), &HFFFFFF
IMAGE ROTATE_FAST 10, 0, 3, 3, 20, 20, 90
Expect "ROTATE is clockwise", PIXEL(22, 22), &HFF0000
OPTION Y_AXIS UP : BLIT 10, 237, 100, 0, 3, 3 : OPTION Y_AXIS DOWN
Expect "with the Y axis up, y is the bottom row", PIXEL(102, 237), &HFF0000

SAVE IMAGE "saved", 10, 0, 3, 2
Expect "a 24-bit BMP", MM.INFO(FILESIZE "saved.bmp"), 54 + 2 * 12
LOAD BMP "saved", 200, 200 : KILL "saved.bmp"
Expect "which loads again", PIXEL(202, 200), &HFF0000
LOAD GIF "assets/blink", 300, 0
Expect "a GIF's first frame", PIXEL(300, 0), &HFF0000
PAUSE 150
Expect "its second", PIXEL(300, 0), &H0000FF
LOAD GIF : PAUSE 100
Expect "and it stops", PIXEL(300, 0), &H0000FF
DIM packed%(1) = (&H8100010002, 0)
BLIT MEMORY PEEK(VARADDR packed%()), 0, 100
Expect "a packed picture", PIXEL(0, 100) * 2 + PIXEL(1, 100), &HFF01FE

SPRITE COPY 1, 2, 1
ExpectError "BLIT READ 2, 0, 0, 3, 1", "Can't read into a copy"
ExpectError "BLIT READ 1, 0, 0, 3, 1", "Copies exist"
ExpectError "SPRITE COPY 2, 3, 1", "Can't copy a copy"
ExpectError "SPRITE COPY 1, 2, 1", "Buffer already in use 2"
ExpectError "SPRITE CLOSE 1", "Copies still open"
SPRITE CLOSE 2
ExpectError "SPRITE CLOSE 2", "Buffer not in use"
ExpectError "BLIT READ 1, 0, 0, 4, 1", "Existing buffer is incorrect size"
ExpectError "BLIT READ 65, 0, 0, 4, 1", "65 is invalid (valid is 1 to 64)"
ExpectError "BLIT READ 9, 0, 0, 2000000000, 2000000000", "Not enough memory"
ExpectError "SPRITE SHOW 1, 320, 0, 1", "320 is invalid (valid is -2 to 319)"
ExpectError "SPRITE HIDE 1", "Not Showing"
ExpectError "SPRITE SWAP 1, 2", "Original buffer not displayed"
ExpectError "SPRITE RESTORE", "Sprites are not hidden"
ExpectError "SPRITE TRANSPARENCY 1, 5", "Invalid for this display mode"
SPRITE HIDE ALL
ExpectError "SPRITE MOVE", "Sprites are hidden"
ExpectError "IMAGE RESIZE 0, 0, 9, 9, 300, 0, 21, 9", "21 is invalid (valid is 1 to 20)"
ExpectError "GUI CURSOR HIDE", "Cursor Off"
file$ = "assets/fade"
ExpectError "LOAD PNG file$, 0, 0, 16", "16 is invalid (valid is 0 to 15)"
file$ = "assets/shapes.fnt"
ExpectError "LOAD PNG file$", "assets/shapes.fnt"
file$ = "assets/swatches"
ExpectError "SPRITE LOAD file$, 64", "Maximum of 64 sprites"
PRINT checks%; " checks"
