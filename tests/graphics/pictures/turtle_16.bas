MODE 7, 16
#INCLUDE "turtle.inc"
