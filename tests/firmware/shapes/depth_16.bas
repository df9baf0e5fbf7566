' The stored pixels of shapes at 16 bits. Many cross the page's top or left edge.
CONST PIXEL_BYTES = 2
#INCLUDE "checksum.inc"
MODE 7, 16
PAGE WRITE 3
CLS

RBOX 53, 47, -18, 5, 3, RGB(200, 130, 70), RGB(RED)
CheckPixels "rounded box 1"
RBOX 56, 56, 4, 17, 12, RGB(WHITE), RGB(40, 90, 255)
CheckPixels "rounded box 2"
LINE 43, 11, -5, 11, -6, RGB(GREEN)
CheckPixels "thick axis-aligned line 1"
LINE 58, 35, -2, 2, -54, RGB(YELLOW)
CheckPixels "thick diagonal 1"
LINE 69, 30, 35, 31, -95, RGB(40, 90, 255)
CheckPixels "thick diagonal 2"
BOX 0, 0, 50, 72, 0, 0, RGB(40, 90, 255)
LINE AA 4.06, 30.84, 12.63, 55.0, 1, RGB(GREEN)
CheckPixels "line AA 1"
LINE AA 45, 5, 57, 77, 9, RGB(GREEN)
CheckPixels "line AA 2"
CIRCLE 26, 38, 29, 8, 1, RGB(40, 90, 255), RGB(YELLOW)
CheckPixels "thick circle 1"
CIRCLE 70, 40, 40, 7, 1.2, RGB(WHITE)
CheckPixels "thick circle 2"
ARC 76, 48, 5, 28, 180, 390, RGB(40, 90, 255)
CheckPixels "arc 1"
TRIANGLE 30, 58, 76, 38, 40, 60, RGB(RED), RGB(GREEN)
CheckPixels "triangle 1"
TRIANGLE 48, 0, 74, 22, 10, 27, RGB(40, 90, 255), RGB(RED)
CheckPixels "triangle 2"
px(0) = 79 : py(0) = 34 : px(1) = 19 : py(1) = 41 : px(2) = 48 : py(2) = 22
px(3) = 46 : py(3) = 47 : px(4) = -2 : py(4) = 81 : px(5) = 98 : py(5) = 52
POLYGON 6, px(), py(), RGB(YELLOW), RGB(0, 130, 130)
CheckPixels "polygon 1"
px(0) = -8 : py(0) = 36 : px(1) = 49 : py(1) = 83 : px(2) = 52 : py(2) = 72
px(3) = 101 : py(3) = 8
POLYGON 4, px(), py(), RGB(YELLOW), RGB(0, 130, 130)
CheckPixels "polygon 2"
TURTLE RESET : TURTLE PU : TURTLE MOVE 48, 36 : TURTLE PD : TURTLE PC RGB(40, 90, 255)
TURTLE FC RGB(RED) : TURTLE BACK 51 : TURTLE SETHEADING -182 : TURTLE WEDGE 36, 76, 159
TURTLE FD 71 : TURTLE TURN LEFT 120 : TURTLE FORWARD 68 : TURTLE LT 120
CheckPixels "turtle 1"
TURTLE RESET : TURTLE PU : TURTLE MOVE 48, 36 : TURTLE PD : TURTLE PC RGB(YELLOW)
TURTLE FILLCOLOR RGB(GREEN) : TURTLE FILLPATTERN 6 : TURTLE BACK 65 : TURTLE SETHEADING -37
TURTLE FORWARD 33 : TURTLE LT 90 : TURTLE FORWARD 7 : TURTLE SETHEADING 88.7
CheckPixels "turtle 2"
BOX 5, 5, 9, 3, 1, RGB(RED)
PIXEL 9, 6, RGB(GREEN)
FILL 6, 6, RGB(GREEN), RGB(RED)
CheckPixels "fill through its own colour"
CIRCLE 48, 36, 10, 3, 0.1, RGB(RED)
CheckPixels "narrow ring"
CIRCLE 48, 36, 20, 1, -1.3, RGB(RED), RGB(GREEN)
CheckPixels "negative aspect"
CIRCLE 48, 36, 6, 9, 1, RGB(RED)
CheckPixels "ring wider than its radius"
