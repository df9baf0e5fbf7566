' The increment that ends a DO loop happens once a pass, however the loop goes on.
DO WHILE i% < 5 : INC i%, 2 : LOOP
DO : x = x - 0.25 : LOOP UNTIL x < -1
PRINT i%; " "; x

' CONTINUE DO goes past it.
i% = 0
DO WHILE i% < 6
  INC passes
  IF i% = 2 THEN i% = 5 : CONTINUE DO
  i% = i% + 1
LOOP
PRINT i%; passes

' An inner loop that GOTO has left is still live at the LOOP.
i% = 0
DO WHILE i% < 3
  DO : GOTO out : LOOP
  out: INC i%
LOOP
PRINT i%

' With no live loop, the increment comes before the error.
FOR pass = 1 TO 2
  ON ERROR IGNORE
  IF pass = 2 THEN GOTO inside
  DO WHILE i% < 6
    inside: INC i%
  LOOP
  ON ERROR ABORT
  PRINT i%; MM.ERRNO > 0
NEXT
