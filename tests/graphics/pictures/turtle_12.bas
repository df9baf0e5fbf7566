MODE 7, 12
#INCLUDE "turtle.inc"
