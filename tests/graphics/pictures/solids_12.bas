MODE 7, 12
#INCLUDE "solids.inc"
