MODE 7, 32
#INCLUDE "badge.inc"
#INCLUDE "image.inc"
