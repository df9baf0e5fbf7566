MODE 7, 16
#INCLUDE "fonts.inc"
