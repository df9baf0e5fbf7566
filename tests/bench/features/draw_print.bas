' PRINT on the screen, scrolling.
CONST PASSES = 2000
MODE 1
OPTION CONSOLE SCREEN
FOR i% = 1 TO PASSES
  PRINT "row"; i%; " of text on the screen"
  PIXEL 0, 0
NEXT i%
