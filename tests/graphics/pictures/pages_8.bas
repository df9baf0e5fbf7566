MODE 7, 8
#INCLUDE "pages.inc"
