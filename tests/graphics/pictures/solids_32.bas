MODE 7, 32
#INCLUDE "solids.inc"
