MODE 7, 8
#INCLUDE "alignment.inc"
