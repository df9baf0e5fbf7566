' Sprites: glass marbles that bounce off the walls and each other.
' Every picture is drawn here, so no files are needed. Any key, or 20 seconds, ends it.
OPTION EXPLICIT
CONST BALLS = 12, SIZE = 32, TOP = 44
DIM x(BALLS), y(BALLS), dx(BALLS), dy(BALLS)
DIM INTEGER n, bounces, started

MODE 2, 16
PAGE WRITE 1
FOR n = 1 TO BALLS
  DrawMarble n * 30
  SPRITE READ n, 0, 0, SIZE, SIZE
  x(n) = 40 + (n - 1) MOD 6 * 100 : y(n) = 110 + (n - 1) \ 6 * 150
  dx(n) = RND * 5 - 2.5 : dy(n) = RND * 5 - 2.5
NEXT
DrawTable
FOR n = 1 TO BALLS : SPRITE SHOW n, x(n), y(n), 1 : NEXT

' Sprites are moved on page 1, out of sight, and each finished frame is copied to the screen.
SPRITE INTERRUPT Collided
started = TIMER
DO
  FOR n = 1 TO BALLS
    IF x(n) + dx(n) < 0 OR x(n) + dx(n) > MM.HRES - SIZE THEN dx(n) = -dx(n)
    IF y(n) + dy(n) < TOP OR y(n) + dy(n) > MM.VRES - SIZE THEN dy(n) = -dy(n)
    INC x(n), dx(n) : INC y(n), dy(n)
    SPRITE NEXT n, x(n), y(n)
  NEXT
  SPRITE MOVE
  TEXT MM.HRES - 12, 14, STR$(bounces) + " bounces", "RT", 4, 1, RGB(WHITE), RGB(16, 20, 48)
  PAGE COPY 1 TO 0, B
LOOP UNTIL INKEY$ <> "" OR TIMER - started > 20000

' After SPRITE MOVE, list 0 names the sprites that have run into something.
SUB Collided
  LOCAL INTEGER i, a
  FOR i = 1 TO SPRITE(C, 0)
    a = SPRITE(C, 0, i)
    IF SPRITE(C, a, 1) <= BALLS THEN Bounce a, SPRITE(C, a, 1)
  NEXT
END SUB

' Two marbles that are closing trade their speeds along the line between them.
SUB Bounce a%, b%
  LOCAL angle = SPRITE(V, a%, b%), across = SIN(angle), down = -COS(angle)
  LOCAL closing = (dx(a%) - dx(b%)) * across + (dy(a%) - dy(b%)) * down
  IF closing <= 0 THEN EXIT SUB
  INC dx(a%), -closing * across : INC dy(a%), -closing * down
  INC dx(b%), closing * across : INC dy(b%), closing * down
  INC bounces
END SUB

' Shrinking, brightening discs drift towards the light. The black corners are transparent.
SUB DrawMarble hue
  LOCAL INTEGER r, shade
  LOCAL light
  CLS 0
  FOR r = 15 TO 1 STEP -1
    light = (15 - r) / 14
    shade = RGB(Channel(hue, light), Channel(hue - 120, light), Channel(hue + 120, light))
    CIRCLE 15 - light * 5, 15 - light * 5, r, 0, 1, shade, shade
  NEXT
END SUB

FUNCTION Channel(hue, light)
  Channel = MIN(255, 16 + (1 + COS(RAD(hue))) * (45 + 110 * light) + 220 * light ^ 4)
END FUNCTION

SUB DrawTable
  LOCAL INTEGER column, row, shade
  CLS RGB(16, 20, 48)
  FOR row = 0 TO 8
    FOR column = 0 TO 15
      shade = row * 5 + (row + column) MOD 2 * 14
      BOX column * 40, TOP + row * 40, 40, 40, 0, 0, RGB(24 + shade \ 2, 32 + shade, 72 + shade)
    NEXT
  NEXT
  LINE 0, TOP - 2, MM.HRES - 1, TOP - 2, 2, RGB(GOLD)
  TEXT 12, 9, "SPRITES", "LT", 3, 1, RGB(GOLD), -1
END SUB
