MODE 7, 12
#INCLUDE "console.inc"
