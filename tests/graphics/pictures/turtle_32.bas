MODE 7, 32
#INCLUDE "turtle.inc"
