' Ways to look at a page without printing on it.
OPTION CONSOLE SERIAL

' Prints the message with which a statement fails.
SUB Refused statement$
  ON ERROR CLEAR
  ON ERROR IGNORE
  EXECUTE statement$
  LOCAL message$ = MM.ERRMSG$
  ON ERROR ABORT
  PRINT MID$(message$, INSTR(message$, ": ") + 2)
END SUB

' The top left of the write page, row by row: "." is black, "#" is white and "o" is anything else.
FUNCTION Corner$(columns, rows)
  LOCAL x, y, seen
  FOR y = 0 TO rows - 1
    IF y THEN Corner$ = Corner$ + " "
    FOR x = 0 TO columns - 1
      seen = PIXEL(x, y) AND &HFFFFFF
      Corner$ = Corner$ + MID$("o.#", 1 + (seen = 0) + 2 * (seen = &HFFFFFF), 1)
    NEXT
  NEXT
END FUNCTION
