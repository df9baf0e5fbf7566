MODE 7, 12
#INCLUDE "alignment.inc"
