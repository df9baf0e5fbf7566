' Scrolling, wrapping, control characters and the styles of PRINT @.
OPTION CONSOLE SCREEN
COLOUR RGB(WHITE), RGB(COBALT)
FOR i = 1 TO 40 : PRINT "Line"; i : NEXT
COLOUR RGB(YELLOW), RGB(MYRTLE)
PRINT STRING$(53, "="); : PRINT "wrapped"
PRINT "a"; CHR$(9); "tab", "comma"; CHR$(8); "A"; CHR$(1); "<blank"
FONT 1, 2
PRINT
PRINT "Large"
FONT 1
BOX 150, 0, 40, 100, 0, 0, RGB(RED)
FOR style = 0 TO 5
  PRINT @(130, 4 + style * 15, style) "style"; style; : PRINT " plain";
NEXT
PRINT @(100, 120) "here" @(200) "and there";
