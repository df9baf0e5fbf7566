MODE 7, 8
#INCLUDE "lines.inc"
