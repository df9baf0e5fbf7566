MODE 7, 32
#INCLUDE "lines.inc"
