MODE 7, 8
#INCLUDE "fonts.inc"
