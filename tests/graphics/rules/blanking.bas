' Waiting for blanking paces a program at the mode's 75 frames a second.
#INCLUDE "probes.inc"
DIM INTEGER frames
MODE 7, 8, 0, CountFrame
PAGE COPY 1 TO 0, B
TIMER = 0 : frames = 0
FOR i = 1 TO 75 : PAGE COPY 1 TO 0, B : NEXT
PRINT CINT(TIMER / 10) frames                   ' prints " 100 75"
MODE 7, 8 : frames = 0 : PAUSE 100
PRINT frames                                    ' prints " 0"

' The scan line of a doubled mode counts rows, and blanking starts after the last.
PAGE DISPLAY 0
PRINT GETSCANLINE \ 10                          ' prints " 24"
DO : LOOP UNTIL GETSCANLINE = 100

' A deferred copy lands at the next blanking, and other copies are skipped until then.
PAGE WRITE 2 : CLS RGB(WHITE) : PAGE WRITE 0
PAGE COPY 2 TO 0, D : PAGE COPY 2 TO 3
PRINT Corner$(1, 1)                             ' prints "."
PAUSE 14
PRINT Corner$(1, 1) PIXEL(0, 0, 3)              ' prints "# 0"

SUB CountFrame
  INC frames
END SUB
