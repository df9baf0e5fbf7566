' MODE clears the screen only when the mode or depth changes.
#INCLUDE "probes.inc"
PRINT MM.HRES MM.VRES MM.INFO(MODE) MM.INFO(MAX PAGES)      ' prints " 800 600 1.8 15"
MODE 3, 16
PRINT MM.HRES MM.VRES MM.INFO(MODE) MM.INFO(FONT)           ' prints " 320 200 3.16 7"
PIXEL 0, 0 : PAGE RESIZE 2, 10, 20 : PAGE WRITE 2 : COLOUR 1, 2
PRINT MM.HRES MM.VRES                                       ' prints " 10 20"
MODE 3, 16
PRINT HEX$(PIXEL(0, 0, 0)) MM.HRES MM.INFO(BCOLOUR)         ' prints "FFFFFF 320 0"
PRINT MM.INFO(WRITE PAGE) = MM.INFO(PAGE ADDRESS 2)         ' prints " 1"
MODE 3
PRINT PIXEL(0, 0, 0) " " HEX$(MM.INFO(WRITE PAGE))          ' prints " 0 24000000"
Refused "MODE 19"           ' prints "19 is invalid (valid is 1 to 18)"
Refused "MODE 1, 9"         ' prints "Colour depth must be 8, 12, 16, or 32"
Refused "MODE 9, 12"        ' prints "12 and 32-bit colour not available for mode 9"
Refused "MODE 15, 16"       ' prints "12, 16, and 32-bit colour not available for mode 15"
Refused "PAGE DISPLAY 2"    ' prints "Display page limited to 0 and 1 in this mode"
OPTION LEGACY ON
PRINT MM.INFO(OPTION LEGACY) " " MM.INFO(OPTION Y_AXIS)     ' prints "On DOWN"
Refused "MODE 1, 16"        ' prints "Display must be in 8-bit mode for legacy use"
