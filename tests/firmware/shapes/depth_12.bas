' The stored pixels of shapes at 12 bits. Many cross the page's top or left edge.
CONST PIXEL_BYTES = 2
#INCLUDE "checksum.inc"
MODE 7, 12
PAGE WRITE 3
CLS

RBOX 9, 64, -24, 4, 4, RGB(GREEN), RGB(0, 130, 130)
CheckPixels "rounded box 1"
RBOX 19, 60, -4, -2, 3, RGB(40, 90, 255), RGB(YELLOW)
CheckPixels "rounded box 2"
LINE 10, 31, -15, 31, 3, RGB(0, 130, 130)
CheckPixels "thick axis-aligned line 1"
LINE 63, 63, 5, 5, 64, RGB(40, 90, 255)
CheckPixels "thick diagonal 1"
LINE 42, 48, 3, 45, 49, RGB(YELLOW)
CheckPixels "thick diagonal 2"
BOX 0, 0, 50, 72, 0, 0, RGB(RED)
LINE AA 60.59, 36.04, 12.09, 2.29, 1, RGB(RED)
CheckPixels "line AA 1"
LINE AA 59, 21, 56, 0, 2, RGB(0, 130, 130)
CheckPixels "line AA 2"
CIRCLE 11, 15, 11, 9, 2.9, RGB(0, 130, 130), RGB(GREEN)
CheckPixels "thick circle 1"
CIRCLE 75, 0, 2, 4, 1, RGB(YELLOW), RGB(YELLOW)
CheckPixels "thick circle 2"
ARC 20, 9, 12, 16, 205.96, 360, RGB(YELLOW)
CheckPixels "arc 1"
ARC 35, 33, 17, , 304.14, 0, RGB(200, 130, 70)
CheckPixels "arc 2"
TRIANGLE 81, 32, 64, 27, 85, 50, RGB(40, 90, 255), RGB(200, 130, 70)
CheckPixels "triangle 1"
TRIANGLE 31, 46, 21, 61, 91, 51, RGB(0, 130, 130), RGB(0, 130, 130)
CheckPixels "triangle 2"
px(0) = 67.51 : py(0) = -8.53 : px(1) = 15.11 : py(1) = -99.64 : px(2) = 121.4 : py(2) = 376.83
px(3) = 69.08 : py(3) = 320.52
POLYGON 4, px(), py(), RGB(0, 130, 130), RGB(0, 130, 130)
CheckPixels "polygon 1"
px(0) = 7 : py(0) = 79 : px(1) = 57 : py(1) = 83 : px(2) = 82 : py(2) = 5 : px(3) = 36 : py(3) = 55
px(4) = 93 : py(4) = 40
POLYGON 5, px(), py(), RGB(40, 90, 255), RGB(40, 90, 255)
CheckPixels "polygon 2"
TURTLE RESET : TURTLE PU : TURTLE MOVE 48, 36 : TURTLE PD : TURTLE PC RGB(RED)
TURTLE FILL COLOUR RGB(0, 130, 130) : TURTLE NO FILL : TURTLE PEN WIDTH 2 : TURTLE FILLPATTERN 5
TURTLE FORWARD 8 : TURTLE LT 90 : TURTLE BEZIER 35, -261, 56, 120, 78, 90
CheckPixels "turtle 1"
TURTLE RESET : TURTLE PU : TURTLE MOVE 48, 36 : TURTLE PD : TURTLE PENCOLOR RGB(GREEN)
TURTLE FC RGB(YELLOW) : TURTLE NOFILL : TURTLE FD 17 : TURTLE SETHEADING -95 : TURTLE DOT 3
TURTLE FORWARD 35 : TURTLE SETHEADING 120 : TURTLE FRECT 26, 4
CheckPixels "turtle 2"
BOX 5, 5, 30, 20, 1, RGB(RED)
FILL 9, 9, RGB(0, 255, 0, 3)
CheckPixels "fill ignores opacity"
BOX 5, 5, 30, 20, 1, RGB(RED)
PIXEL FILL 9, 9, RGB(0, 255, 0, 3)
CheckPixels "pixel fill keeps opacity"
ARC 48, 36, 0, 20, 45, 134.9, RGB(RED)
CheckPixels "arc through its centre"
