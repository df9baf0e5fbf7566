' Drawing and memory, with the times published for a G2 board at 480 MHz. Each time is for one
' pass, loop included. Sources and firmware versions: docs/cost-model.md.
' test: --skip

#INCLUDE "timing.inc"

CONST KX1 = 10, KY1 = 10, KX2 = 100, KY2 = 100
DIM i, j, ax1 = 10, ay1 = 10, ax2 = 100, ay2 = 100, bx1% = 10, by1% = 10, bx2% = 100, by2% = 100
DIM px%(999), py%(999)

' The mode of these rows was not published. They run in the one that the board starts in.
Start
FOR i = 1 TO 500
  LINE 10, 10, 100, 100
NEXT
Finish "LINE with literals", 16.645, 500

Start
FOR i = 1 TO 500
  LINE ax1, ay1, ax2, ay2
NEXT
Finish "LINE with float variables", 22.610, 500

Start
FOR i = 1 TO 500
  LINE KX1, KY1, KX2, KY2
NEXT
Finish "LINE with CONSTs", 20.026, 500

Start
FOR i = 1 TO 500
  LINE bx1%, by1%, bx2%, by2%
NEXT
Finish "LINE with integer variables", 20.504, 500

FOR j = 0 TO 999
  px%(j) = j MOD 100 : py%(j) = j \ 100
NEXT
Start
FOR j = 0 TO 999
  PIXEL px%(j), py%(j)
NEXT
Finish "PIXEL px%(j), py%(j)", 13.898, 1000

Start
FOR j = 1 TO 10
  PIXEL px%(), py%()
NEXT
Finish "array form of PIXEL, a point", 0.161, 10000

MODE 8, 16
Start
PAGE COPY 3 TO 2
Finish "PAGE COPY, 640x480, 16 bits", 13800, 1

Start
MEMORY COPY MM.INFO(PAGE ADDRESS 3), MM.INFO(PAGE ADDRESS 2), 614400
Finish "MEMORY COPY of as much", 13800, 1

Start
MEMORY SET SHORT MM.INFO(PAGE ADDRESS 2), 1, 307200
Finish "MEMORY SET SHORT of as much", 4720, 1

Sprites 8, 5340, 110, 353, 2320
Sprites 12, 15590, 312, 1425, 26930
Sprites 16, 11660, 243, 1023, 19080
IF INSTR(MM.DEVICE$, "G2") THEN Sprites 32, 25010, 492, 2656, 61320

SUB Sprites(depth%, moving, small, large, scrolling)
  LOCAL INTEGER n, sx(32), sy(32), vx(32), vy(32)
  LOCAL at$ = ", " + STR$(depth%) + " bits"
  MODE 8, depth%
  CLS
  CIRCLE 32, 32, 31, 1, 1, RGB(WHITE), RGB(RED)
  SPRITE READ 33, 0, 0, 64, 64
  CLS
  CIRCLE 16, 16, 15, 1, 1, RGB(WHITE), RGB(RED)
  SPRITE READ 1, 0, 0, 32, 32
  SPRITE COPY 1, 2, 31
  FOR n = 1 TO 32
    sx(n) = 70 * (n MOD 8) : sy(n) = 80 * (n \ 8) : vx(n) = 2 : vy(n) = 1
    SPRITE SHOW n, sx(n), sy(n), 1
  NEXT

  Start
  FOR n = 1 TO 32
    sx(n) = sx(n) + vx(n)
    sy(n) = sy(n) + vy(n)
    IF sx(n) > 608 OR sx(n) < 0 THEN vx(n) = -vx(n)
    IF sy(n) > 448 OR sy(n) < 0 THEN vy(n) = -vy(n)
    SPRITE NEXT n, sx(n), sy(n)
  NEXT
  SPRITE MOVE
  Finish "stepping 32 sprites and SPRITE MOVE" + at$, moving, 1

  FOR n = 32 TO 1 STEP -1
    SPRITE HIDE n
  NEXT
  Slide 1, "SPRITE SHOW 32x32" + at$, small
  Slide 33, "SPRITE SHOW 64x64" + at$, large

  Start
  SPRITE SCROLL 3, 1
  Finish "SPRITE SCROLL" + at$, scrolling, 1
  SPRITE CLOSE ALL
END SUB

SUB Slide(s%, row$, published)
  LOCAL INTEGER x
  SPRITE SHOW s%, 0, 100, 1
  Start
  FOR x = 1 TO 20
    SPRITE SHOW s%, x, 100, 1
  NEXT
  Finish row$, published, 20
  SPRITE HIDE s%
END SUB
