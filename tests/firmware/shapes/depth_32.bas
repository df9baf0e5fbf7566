' The stored pixels of shapes at 32 bits. Many cross the page's top or left edge.
CONST PIXEL_BYTES = 4
#INCLUDE "checksum.inc"
MODE 7, 32
PAGE WRITE 3
CLS

RBOX 84, 26, 49, 69, 0, RGB(WHITE), RGB(YELLOW)
CheckPixels "rounded box 1"
LINE 36, 46, 14, 46, 5, RGB(YELLOW)
CheckPixels "thick axis-aligned line 1"
LINE 39, 55, 64, 19, 30, RGB(YELLOW)
CheckPixels "thick diagonal 1"
LINE AA 73, 40, 31, 1, 1, RGB(40, 90, 255)
CheckPixels "line AA 1"
CIRCLE 3, 44, 11, 3, 1.2, RGB(40, 90, 255)
CheckPixels "thick circle 1"
ARC 4, 30, 18, 26, 353.74, 83, RGB(0, 130, 130)
CheckPixels "arc 1"
TRIANGLE 20, 41, 104, 11, 59, 70, RGB(200, 130, 70), RGB(200, 130, 70)
CheckPixels "triangle 1"
px(0) = 86 : py(0) = 85 : px(1) = 89 : py(1) = 78 : px(2) = 37 : py(2) = 25
POLYGON 3, px(), py(), RGB(WHITE), RGB(WHITE)
CheckPixels "polygon 1"
TURTLE RESET : TURTLE PU : TURTLE MOVE 48, 36 : TURTLE PD : TURTLE PENCOLOR RGB(0, 130, 130)
TURTLE FILLCOLOR RGB(0, 130, 130) : TURTLE BACK 54 : TURTLE RIGHT 120
CheckPixels "turtle 1"
TRIANGLE 40, -40, 5, 60, 90, 50, RGB(WHITE), RGB(RED)
CheckPixels "triangle above the page"
LINE 5, 9, 40, 9, -4, RGB(RED)
CheckPixels "centred horizontal line"
DIM curve_x%(5) = (1, 104, 49, -6, 24, 87), curve_y%(5) = (0, 72, 7, 35, 43, 75)
BEZIER curve_x%(), curve_y%(), 6, RGB(RED)
CheckPixels "bezier"
