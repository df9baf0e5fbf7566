MODE 7, 8
#INCLUDE "badge.inc"
#INCLUDE "files.inc"
