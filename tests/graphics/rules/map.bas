' PIXEL() reads the palette, but drawing and MAP() never search it.
#INCLUDE "probes.inc"
MODE 5, 8
PRINT HEX$(MAP(&B10101110))                                 ' prints "A06080"
PIXEL 0, 0, MAP(&B10101110) : PRINT HEX$(PIXEL(0, 0))       ' prints "C876BF"
MAP(&B10101110) = &H123456
PRINT HEX$(PIXEL(0, 0)) " " HEX$(MAP(&B10101110))           ' prints "123456 A06080"
MAP RESET : PRINT HEX$(PIXEL(0, 0))                         ' prints "C876BF"
MAP MAXIMITE : PIXEL 0, 0, MAP(53) : PRINT HEX$(PIXEL(0, 0)) ' prints "FF00FF"
MODE 5, 16
Refused "MAP(1) = 0"                                        ' prints "8-bit video mode only"
