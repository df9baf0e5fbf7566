MODE 7, 12
#INCLUDE "shapes.inc"
