MODE 7, 16
#INCLUDE "alignment.inc"
