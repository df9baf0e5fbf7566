MODE 7, 12
#INCLUDE "badge.inc"
#INCLUDE "files.inc"
