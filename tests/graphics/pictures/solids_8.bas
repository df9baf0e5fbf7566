MODE 7, 8
#INCLUDE "solids.inc"
