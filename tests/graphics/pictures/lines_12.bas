MODE 7, 12
#INCLUDE "lines.inc"
