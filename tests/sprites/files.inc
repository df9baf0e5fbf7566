' One picture in each format, then sprites from a PNG, a .spr file and an array.
LOAD BMP "assets/ramp", 4, 4
LOAD JPG "assets/ramp", 84, 4
LOAD GIF "assets/ramp", 164, 4
LOAD BMP "assets/ramp", 290, -10
' The PNG fades out towards its bottom.
LOAD PNG "assets/fade", 4, 60
LOAD PNG "assets/fade", 84, 60, 4
LOAD PNG "assets/fade", 164, 60, 12
SPRITE LOADPNG 1, "assets/fade"
SPRITE WRITE 1, 244, 60

SPRITE LOAD "assets/swatches", 2
DIM colours%(5) = (RGB(RED), 0, RGB(GREEN), RGB(WHITE), RGB(YELLOW), 0)
SPRITE LOADARRAY 4, 3, 2, colours%()
PAGE WRITE 2
CLS 0
FOR n = 2 TO 4 : SPRITE WRITE n, (n - 2) * 10, 0 : NEXT
PAGE WRITE 0
IMAGE RESIZE_FAST 0, 0, 24, 3, 4, 120, 288, 36, 2, 1

LOAD FONT "assets/shapes"
TEXT 4, 170, "ABBA", , 8, 4, RGB(GOLD), -1
GUI CURSOR ON 0, 200, 180, RGB(WHITE)
