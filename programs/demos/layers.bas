' Layers: at 12 bits the screen is page 1 over page 0, and each pixel has an opacity from 0 to 15.
' A landscape scrolls on page 0 behind glass and clouds on page 1. Any key, or 20 seconds, ends it.
OPTION EXPLICIT
DIM INTEGER frame, x, y, started

MODE 7, 12
PAGE WRITE 0
FOR y = 0 TO 239
  LINE 0, y, 319, y, , RGB(MIN(255, 32 + y * 1.6), MIN(200, 16 + y * y / 130), MAX(80, 128 - y \ 4))
NEXT
Ridge 150, 26, 2, RGB(128, 64, 128)
Ridge 182, 16, 3, RGB(80, 32, 96)
Ridge 216, 9, 5, RGB(32, 16, 64)

PAGE WRITE 1
CLS
FOR y = 0 TO 5
  CIRCLE 250, 78, 36 - y * 4, 0, 1, 0, RGB(255, 240, 176, CHOICE(y = 5, 15, 1 + y * 2))
NEXT
RBOX 60, 168, 200, 56, 8, RGB(255, 255, 255, 12), RGB(176, 208, 255, 4)
TEXT 160, 176, "LAYERS", "CT", 3, 1, RGB(WHITE), -1
TEXT 160, 206, "page 1 over page 0", "CT", 7, 1, RGB(YELLOW), -1

' One cloud, drawn solid and then made see-through.
PAGE WRITE 2
CLS
FOR x = 0 TO 3
  y = CHOICE(x = 1, 13, 8 + x MOD 3 * 2)
  CIRCLE 12 + x * 14, 27 - y, y, 0, 1.2, 0, RGB(WHITE)
NEXT
BOX 12, 20, 42, 8, 0, 0, RGB(WHITE)
SPRITE READ 1, 0, 0, 68, 28
SPRITE TRANSPARENCY 1, 6
SPRITE COPY 1, 2, 2

started = TIMER
DO
  INC frame
  PAGE DISPLAY 0 ' waits for the blanking interval
  PAGE WRITE 1
  FOR x = 1 TO 3
    SPRITE SHOW x, (x * 130 + frame * x \ 8) MOD 386 - 67, CHOICE(x = 3, 118, x * 30 - 24), 1, x AND 1
  NEXT
  IF frame MOD 2 THEN PAGE SCROLL 0, -1, 0
LOOP UNTIL INKEY$ <> "" OR TIMER - started > 20000

' Whole numbers of waves across the page, so that its two ends meet as it wraps round.
SUB Ridge level, height, waves, shade%
  LOCAL INTEGER x
  LOCAL angle
  FOR x = 0 TO 319
    angle = x * waves * PI / 160
    LINE x, level - height * (SIN(angle) + SIN(2 * angle + 1) / 2 + SIN(5 * angle) / 6), x, 239, , shade%
  NEXT
END SUB
