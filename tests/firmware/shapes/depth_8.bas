' The stored pixels of shapes at 8 bits. Many cross the page's top or left edge.
CONST PIXEL_BYTES = 1
#INCLUDE "checksum.inc"
MODE 7, 8
PAGE WRITE 3
CLS

RBOX 15, 9, 75, 90, 30, RGB(YELLOW), RGB(GREEN)
CheckPixels "rounded box 1"
RBOX 68, 45, 75, 58, 19, RGB(RED), RGB(RED)
CheckPixels "rounded box 2"
LINE 81, 38, 81, 58, 4, RGB(WHITE)
CheckPixels "thick axis-aligned line 1"
LINE 54, 20, 21, 43, -2, RGB(RED)
CheckPixels "thick diagonal 1"
LINE 47, 53, 73, 83, 8, RGB(WHITE)
CheckPixels "thick diagonal 2"
LINE AA 26.47, 9.49, 40.94, 34.74, 1, RGB(GREEN)
CheckPixels "line AA 1"
LINE AA 67.67, 28.96, 39.19, 49.35, 2, RGB(WHITE)
CheckPixels "line AA 2"
CIRCLE 70, 3, 17, 7, 1.68, RGB(40, 90, 255)
CheckPixels "thick circle 1"
CIRCLE 73, 36, 7, 8, 1.2, RGB(200, 130, 70)
CheckPixels "thick circle 2"
ARC 14, 10, 16, 36, -80, 45, RGB(RED)
CheckPixels "arc 1"
ARC 79, 54, 2, 4, 90, 358, RGB(GREEN)
CheckPixels "arc 2"
TRIANGLE 69, 46, 105, 16, -1, 54, RGB(0, 130, 130), RGB(0, 130, 130)
CheckPixels "triangle 1"
TRIANGLE 14, 62, 47, 76, 84, 16, RGB(200, 130, 70), RGB(RED)
CheckPixels "triangle 2"
px(0) = -14 : py(0) = 5 : px(1) = 22 : py(1) = 19 : px(2) = 41 : py(2) = 13
px(3) = 37 : py(3) = 17 : px(4) = 77 : py(4) = 28 : px(5) = 7 : py(5) = 68
px(6) = -15 : py(6) = 56 : px(7) = 69 : py(7) = 81 : px(8) = 46 : py(8) = 72
POLYGON 9, px(), py(), RGB(WHITE), RGB(WHITE)
CheckPixels "polygon 1"
px(0) = 1 : py(0) = 0 : px(1) = 102 : py(1) = 24 : px(2) = 88 : py(2) = -2
px(3) = 91 : py(3) = 28
POLYGON 4, px(), py(), RGB(GREEN), RGB(GREEN)
CheckPixels "polygon 2"
TURTLE RESET : TURTLE PU : TURTLE MOVE 48, 36 : TURTLE PD : TURTLE PC RGB(YELLOW)
TURTLE FC RGB(200, 130, 70) : TURTLE FORWARD 77 : TURTLE LT 90 : TURTLE PENUP : TURTLE MOVE 25, 38
TURTLE PENDOWN
CheckPixels "turtle 1"
TURTLE RESET : TURTLE PU : TURTLE MOVE 48, 36 : TURTLE PD : TURTLE PEN COLOUR RGB(GREEN)
TURTLE FILL COLOUR RGB(RED) : TURTLE SETXY 60, 40 : TURTLE FORWARD 16 : TURTLE LT 120
TURTLE SETXY 34, 77 : TURTLE PUSH : TURTLE FORWARD 59 : TURTLE TURN LEFT 69.41 : TURTLE POP
CheckPixels "turtle 2"
RBOX 30, 20, 14, 9, 12, RGB(WHITE), RGB(RED)
CheckPixels "rounded box with crossing corners"
RBOX 5, 5, 20, 10, 0, RGB(WHITE), RGB(RED)
CheckPixels "rounded box of radius 0"
TRIANGLE 5, 5, 50, 5, 30, 5, RGB(WHITE), RGB(RED)
CheckPixels "collinear triangle"
BOX 0, 0, 50, 72, 0, 0, RGB(200, 130, 70)
LINE AA 80.5, 9.25, 3.5, 40.75, 2, RGB(0, 130, 130)
CheckPixels "line AA over a colour"
