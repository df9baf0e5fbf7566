MODE 7, 8
#INCLUDE "shapes.inc"
