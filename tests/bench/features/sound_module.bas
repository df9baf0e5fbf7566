' A second of a MOD file.
CONST PASSES = 1
PLAY MODFILE "song.mod"
FOR i% = 1 TO PASSES
  PAUSE 1000
NEXT i%
