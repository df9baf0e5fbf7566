MODE 7, 16
#INCLUDE "solids.inc"
