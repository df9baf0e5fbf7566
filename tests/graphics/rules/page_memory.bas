' Pages lie at the firmware's addresses, and those that a doubled mode shows hold each row twice.
#INCLUDE "probes.inc"
PRINT Addresses$(2)                                         ' prints "24000000 D0000000 D0076000"
MODE 7, 8
PRINT Addresses$(4)                                         ' prints "24000000 24026000 2404C000 24060000 D0000000"
PIXEL 3, 1
PRINT PEEK(BYTE &H24000000 + 643) PEEK(BYTE &H24000000 + 963)   ' prints " 255 255"
PAGE WRITE 2 : CLS : PIXEL 3, 1
PRINT PEEK(BYTE &H2404C000 + 323) PEEK(BYTE &H2404C000 + 643)   ' prints " 255 0"
POKE BYTE MM.INFO(WRITE PAGE) + 5, &HE0
PRINT HEX$(PIXEL(5, 0)) " " HEX$(PIXEL(5, 0, 0))            ' prints "FF0000 0"

FUNCTION Addresses$(last)
  Addresses$ = HEX$(MM.INFO(PAGE ADDRESS 0))
  FOR n = 1 TO last : Addresses$ = Addresses$ + " " + HEX$(MM.INFO(PAGE ADDRESS n)) : NEXT
END FUNCTION
