MODE 7, 12
#INCLUDE "pages.inc"
