MODE 7, 12
#INCLUDE "fonts.inc"
