MODE 7, 16
#INCLUDE "pages.inc"
