MODE 7, 32
#INCLUDE "alignment.inc"
