' The picture of shapes_8.bas, upside down.
MODE 7, 8
OPTION Y_AXIS UP
#INCLUDE "shapes.inc"
