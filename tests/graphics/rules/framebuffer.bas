' The life of the framebuffer, and what is refused at each stage.
#INCLUDE "probes.inc"
MODE 5, 8
PRINT MM.INFO(FRAMEBUFFER)                                  ' prints " 0"
Refused "FRAMEBUFFER WRITE"             ' prints "Framebuffer not created"
Refused "FRAMEBUFFER WINDOW 0, 0, 0"    ' prints "World not created"
Refused "FRAMEBUFFER CREATE 100, 300"   ' prints "100 is invalid (valid is 240 to 4096)"
FRAMEBUFFER CREATE 300, 300
FRAMEBUFFER CREATE 400, 250
PAGE WRITE FRAMEBUFFER
PRINT MM.HRES MM.VRES MM.INFO(FRAMEH) MM.INFO(FRAMEV)       ' prints " 400 250 400 250"
PIXEL 101, 21
PRINT PEEK(BYTE MM.INFO(FRAMEBUFFER) + 21 * 400 + 101)      ' prints " 255"
Refused "FRAMEBUFFER RESTORE"           ' prints "Framebuffer backup not created"
Refused "FRAMEBUFFER CLOSE"             ' prints "Framebuffer is set for write"
Refused "MODE 5, 16"                    ' prints "Colour mismatch with framebuffer "
Refused "FRAMEBUFFER WINDOW 161, 0, 0"  ' prints "161 is invalid (valid is 0 to 160)"
FRAMEBUFFER WINDOW 100, 20, 0, B
PAGE WRITE 0
PRINT Corner$(2, 2) " " HEX$(PIXEL(101, 21, FRAMEBUFFER))   ' prints ".. .# FFFFFF"
FRAMEBUFFER CLOSE
PRINT MM.INFO(FRAMEBUFFER)                                  ' prints " 0"
