MODE 7, 16
#INCLUDE "console.inc"
