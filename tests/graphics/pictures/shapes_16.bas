MODE 7, 16
#INCLUDE "shapes.inc"
