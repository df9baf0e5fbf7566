MODE 7, 16
#INCLUDE "lines.inc"
