MODE 7, 32
#INCLUDE "shapes.inc"
