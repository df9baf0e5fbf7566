MODE 7, 32
#INCLUDE "pages.inc"
