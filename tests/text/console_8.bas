MODE 7, 8
#INCLUDE "console.inc"
