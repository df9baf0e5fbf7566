MODE 7, 16
#INCLUDE "badge.inc"
#INCLUDE "blit.inc"
