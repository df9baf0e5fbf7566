' Texts that differ only in their literals share one binding, and each still gives its own result.
CONST Q$ = CHR$(34)
DIM a(9), v1 = 10, v2 = 20
FOR i% = 1 TO 2
  n$ = STR$(i%)
  EXECUTE "a(" + n$ + ") = " + n$ + ".5 * v" + n$
  PRINT a(i%); EVAL("&H" + HEX$(9 + i%) + " + &B1" + STR$(i% - 1));
  PRINT EVAL("2 ^ (1 - " + n$ + ") + " + n$ + "e1"); " ";
  EXECUTE "IF " + n$ + " > 1 THEN PRINT " + Q$ + n$ + "y" + Q$ + " ELSE PRINT " + Q$ + "n" + n$ + Q$
NEXT

' A recursive call does not disturb the literals of the EXECUTE that is waiting for it.
PRINT Total%(3)

' An error quotes this text's argument, not an earlier one's.
FOR i% = 1 TO 2
  ON ERROR SKIP 2
  EXECUTE "Say " + STR$(i%)
  ON ERROR ABORT
  PRINT RIGHT$(MM.ERRMSG$, 20)
NEXT

OPTION ESCAPE
FOR i% = 5 TO 6 : PRINT EVAL(Q$ + CHR$(92) + "06" + STR$(i%) + Q$); : NEXT
PRINT

FUNCTION Total%(depth%)
  IF depth% > 0 THEN EXECUTE "Total% = Total%(depth% - 1) + " + STR$(depth%)
END FUNCTION

SUB Say(text$)
END SUB
