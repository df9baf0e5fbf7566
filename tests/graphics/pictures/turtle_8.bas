MODE 7, 8
#INCLUDE "turtle.inc"
