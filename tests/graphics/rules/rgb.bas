' RGB() is solid unless told otherwise, except for the name BLACK.
#INCLUDE "probes.inc"
PRINT RGB(BLACK) " " HEX$(RGB(0, 0, 0))                 ' prints " 0 F000000"
PRINT HEX$(RGB(magenta)) " " HEX$(RGB(LightGray))       ' prints "FFF00C0 F808080"
PRINT HEX$(RGB(NOTBLACK))                               ' prints "F002000"
Refused "c = RGB(1, 2, 3, 4)"                           ' prints "Transparency not valid for this mode"
Refused "c = RGB(MAUVE)"                                ' prints "Invalid colour: MAUVE"
Refused "c = RGB(256, 0, 0)"                            ' prints "256 is invalid (valid is 0 to 255)"
Refused "CLS -1"                                        ' prints "-1 is invalid (valid is 0 to 268435455)"
MODE 7, 12
PRINT HEX$(RGB(NOTBLACK)) " " HEX$(RGB(RED, 3))         ' prints "F101010 3FF0000"
Refused "c = RGB(1, 2, 3, 16)"                          ' prints "16 is invalid (valid is 0 to 15)"
COLOUR RGB(RED), &H123
PRINT HEX$(MM.INFO(FCOLOUR)) " " HEX$(MM.INFO(BCOLOUR)) ' prints "FFF0000 123"
