MODE 7, 32
#INCLUDE "fonts.inc"
