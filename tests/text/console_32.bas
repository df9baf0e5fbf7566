MODE 7, 32
#INCLUDE "console.inc"
