' Asteroids for the Colour Maximite 2.
'
'   Left, Right  turn          Space  fire         P    pause
'   Up           thrust        Down   hyperspace   Esc  quit
'   F            show the frame time and the pair checks
'
' The game plays itself until a key is pressed. If none ever is, it stops
' after 20 seconds and prints a summary.
'
' Distances are in pixels and times in frames. The interpreter reads every
' name again each time, so the inner loops use short ones, and whole outlines
' are moved by MATH commands instead of point by point.

OPTION EXPLICIT

CONST WIDE = 800, HIGH = 600, MID_X = 400, MID_Y = 300
CONST DEMO_MS = 20000

' Testing every pair of rocks is what limits their number at 60 frames a second.
CONST MAX_ROCKS = 16
CONST CORNERS = 11, SHAPES = 3, TURNS = 120
CONST MAX_SHOTS = 4, SHOT_SPEED = 9, SHOT_FRAMES = 52
CONST MAX_BLASTS = 4, SPARKS = 18, BLAST_FRAMES = 30
CONST SHIP_RADIUS = 10, TURN_RATE = 0.075, THRUST = 0.13, DRAG = 0.988
CONST BONUS_SCORE = 10000

CONST DEMO = 0, PLAYING = 1, PAUSED = 2, GAME_OVER = 3
CONST KEY_UP = 128, KEY_DOWN = 129, KEY_LEFT = 130, KEY_RIGHT = 131
CONST KEY_SPACE = 32, KEY_ESC = 27

CONST BRIGHT = RGB(WHITE), PALE = RGB(160, 192, 255), DEEP = RGB(0, 0, 64)
CONST HULL = RGB(0, 255, 192), ALIEN = RGB(255, 96, 192), AMBER = RGB(255, 192, 0)

' The game
DIM INTEGER state, score, best, lives, wave, nextBonus, countdown
DIM INTEGER turning, thrusting, firing, jumping, touched, finished
DIM STRING held
DIM INTEGER backPage = 1, frames, checks, mostRocks, showFigures
DIM FLOAT began, frameBegan, recentMs, shownMs, worstMs

' Rocks 1 to `rocks`: place, velocity, radius, size (1 to 3), and how each looks
DIM INTEGER rocks, rockSize(MAX_ROCKS), rockShape(MAX_ROCKS)
DIM FLOAT rx(MAX_ROCKS), ry(MAX_ROCKS), vx(MAX_ROCKS), vy(MAX_ROCKS), rr(MAX_ROCKS)
DIM FLOAT rockTurn(MAX_ROCKS), rockSpin(MAX_ROCKS)
DIM INTEGER radiusOf(3) = (0, 11, 23, 44), pointsOf(3) = (0, 100, 50, 20)
DIM INTEGER edgeOf(3) = (0, BRIGHT, RGB(192, 224, 255), PALE)

' Every outline at every angle, and room for the one being drawn
DIM FLOAT outlineX(CORNERS - 1, 3 * SHAPES * TURNS), outlineY(CORNERS - 1, 3 * SHAPES * TURNS)
DIM FLOAT px(CORNERS - 1), py(CORNERS - 1)

' The ship is away while `absent` counts down, and safe while `shield` does
DIM FLOAT shipX, shipY, shipVX, shipVY, heading
DIM INTEGER absent, shield, reload

' Shot 0 is the saucer's
DIM FLOAT shotX(MAX_SHOTS), shotY(MAX_SHOTS), shotVX(MAX_SHOTS), shotVY(MAX_SHOTS)
DIM INTEGER shotLife(MAX_SHOTS)

' The saucer's radius is 0 while there is none
DIM FLOAT saucerX, saucerY, saucerVX, saucerVY, saucerRadius
DIM INTEGER saucerWait
DIM FLOAT hullX(7) = (-1, -0.45, -0.25, 0.25, 0.45, 1, 0.45, -0.45)
DIM FLOAT hullY(7) = (0.1, -0.25, -0.65, -0.65, -0.25, 0.1, 0.45, 0.45)
DIM FLOAT ux(7), uy(7)

' Explosions all throw the same sparks, at their own speed
DIM FLOAT blastX(MAX_BLASTS), blastY(MAX_BLASTS), blastSpeed(MAX_BLASTS)
DIM INTEGER blastLife(MAX_BLASTS), newestBlast
DIM FLOAT sparkX(SPARKS), sparkY(SPARKS), x1(SPARKS), y1(SPARKS), x2(SPARKS), y2(SPARKS)
DIM INTEGER emberOf(5) = (&H600000, &HC02000, &HFF6000, AMBER, &HFFFF80, BRIGHT)

' Scenery, and the frames left of each sound
CONST STARS = 140, STROKES = 4 * 39 - 1
DIM INTEGER starX(STARS), starY(STARS), starColour(STARS)
DIM INTEGER logoX1(STROKES), logoY1(STROKES), logoX2(STROKES), logoY2(STROKES)
DIM INTEGER logoColour(STROKES)
DIM INTEGER zap, boom, boomPitch, rumbling, beat, beatPitch = 55, chime

MODE 1, 8
MakeOutlines
MakeScenery
MakeLogo
NewGame DEMO

PAGE DISPLAY 0
began = TIMER
DO
  frameBegan = TIMER
  ReadKeys
  PAGE WRITE backPage
  CLS
  PIXEL starX(), starY(), starColour()
  IF state <> PAUSED THEN Advance
  DrawRocks
  DrawSaucer
  DrawShots
  DrawShip
  DrawBlasts
  DrawCaptions

  ' F shows the longest frame of each half second.
  recentMs = MAX(recentMs, TIMER - frameBegan)
  worstMs = MAX(worstMs, recentMs)
  IF frames MOD 30 = 0 THEN shownMs = recentMs : recentMs = 0

  ' This waits for the blanking, and so sets the pace.
  PAGE DISPLAY backPage
  backPage = 1 - backPage
  INC frames
  IF NOT touched AND TIMER - began >= DEMO_MS THEN finished = 1
LOOP UNTIL finished
Summary
END

' ---------------------------------------------------------------- The game

SUB NewGame(kind AS INTEGER)
  LOCAL INTEGER i
  state = kind
  score = 0 : lives = 3 : wave = 0 : nextBonus = BONUS_SCORE
  rocks = 0 : saucerRadius = 0 : saucerWait = 900
  MATH SET 0, shotLife()
  PlaceShip
  NewWave
  IF kind = DEMO THEN
    ' Join a game in full swing, with a dozen rocks.
    saucerWait = 400
    FOR i = 1 TO 8
      AddRock i * 90, 40 + 520 * (i AND 1), 1 + i MOD 3
    NEXT
  ENDIF
END SUB

' Rocks come in from a ring around the ship, so that none starts on top of it.
SUB NewWave
  LOCAL INTEGER i, count
  LOCAL FLOAT angle, x, y
  INC wave
  count = MIN(3 + wave, 9)
  FOR i = 1 TO count
    angle = 2 * PI * (i + RND / 2) / count
    x = (shipX + WIDE + 340 * COS(angle)) MOD WIDE
    y = (shipY + HIGH + 250 * SIN(angle)) MOD HIGH
    AddRock x, y, 3
  NEXT
  countdown = 120
END SUB

SUB Advance
  IF state = DEMO THEN Autopilot
  MoveRocks
  BounceRocks
  MoveShip
  MoveSaucer
  MoveShots
  MakeSounds
  IF state = GAME_OVER THEN
    INC countdown, -1
    IF countdown = 0 THEN NewGame DEMO
  ELSEIF rocks = 0 THEN
    INC countdown, -1
    IF countdown = 0 THEN NewWave
  ENDIF
END SUB

SUB Award(points AS INTEGER)
  IF state = GAME_OVER THEN EXIT SUB
  INC score, points
  IF state = PLAYING THEN best = MAX(best, score)
  IF score >= nextBonus THEN
    INC nextBonus, BONUS_SCORE
    INC lives
    chime = 40
  ENDIF
END SUB

' KEYDOWN sees several keys at once, which INKEY$ cannot.
SUB ReadKeys
  LOCAL INTEGER i, key
  LOCAL STRING before = held
  held = ""
  turning = 0 : thrusting = 0 : firing = 0 : jumping = 0
  FOR i = 1 TO KEYDOWN(0)
    key = KEYDOWN(i)
    SELECT CASE key
      CASE KEY_LEFT : INC turning, -1
      CASE KEY_RIGHT : INC turning
      CASE KEY_UP : thrusting = 1
      CASE KEY_SPACE : firing = 1
    END SELECT
    held = held + CHR$(key)
    IF key > 0 AND INSTR(before, CHR$(key)) = 0 THEN Pressed key
  NEXT
END SUB

SUB Pressed(key AS INTEGER)
  touched = 1
  SELECT CASE key
    CASE KEY_ESC
      finished = 1
    CASE ASC("f"), ASC("F")
      showFigures = NOT showFigures
    CASE ELSE
      IF state = DEMO THEN
        NewGame PLAYING
      ELSEIF state = GAME_OVER THEN
        ' A player who is still hammering the keys gets time to read the score.
        IF countdown < 500 THEN NewGame PLAYING
      ELSEIF state = PAUSED THEN
        state = PLAYING
      ELSEIF key = ASC("p") OR key = ASC("P") THEN
        state = PAUSED
        PLAY STOP
        rumbling = 0
      ELSEIF key = KEY_DOWN THEN
        jumping = 1
      ENDIF
  END SELECT
END SUB

' Aims ahead of the nearest rock, and closes in if that is far away.
SUB Autopilot
  LOCAL INTEGER i, n
  LOCAL FLOAT dx, dy, d, nearest = 1000000, swing
  FOR i = 1 TO rocks
    dx = rx(i) - shipX : dy = ry(i) - shipY : d = dx * dx + dy * dy
    IF d < nearest THEN nearest = d : n = i
  NEXT
  IF n = 0 THEN EXIT SUB
  d = SQR(nearest) / SHOT_SPEED
  dx = rx(n) - shipX + (vx(n) - shipVX) * d
  dy = ry(n) - shipY + (vy(n) - shipVY) * d
  swing = ATAN2(dy, dx) - heading
  swing = ATAN2(SIN(swing), COS(swing))
  IF ABS(swing) > TURN_RATE / 2 THEN turning = SGN(swing)
  firing = ABS(swing) < 0.12 AND frames MOD 24 < 6
  thrusting = ABS(swing) < 0.5 AND d > 22 AND ABS(shipVX) + ABS(shipVY) < 2.5
END SUB

' ------------------------------------------------------------------- Rocks

SUB AddRock(x, y, size AS INTEGER)
  LOCAL FLOAT angle = 2 * PI * RND
  LOCAL FLOAT speed = (0.6 + RND * 0.6) * (2.2 - 0.45 * size) * MIN(0.9 + wave / 10, 2)
  IF rocks = MAX_ROCKS THEN EXIT SUB
  INC rocks
  mostRocks = MAX(mostRocks, rocks)
  rx(rocks) = x : vx(rocks) = speed * COS(angle)
  ry(rocks) = y : vy(rocks) = speed * SIN(angle)
  rr(rocks) = radiusOf(size)
  rockSize(rocks) = size
  rockShape(rocks) = ((size - 1) * SHAPES + INT(RND * SHAPES)) * TURNS
  ' Starting high keeps the angle positive, whichever way it spins.
  rockTurn(rocks) = 1000000000 + RND * TURNS
  rockSpin(rocks) = (0.3 + RND * 0.9 / size) * SGN(RND - 0.5)
END SUB

' The last rock takes the broken one's slot, and two halves are added.
SUB BreakRock(n AS INTEGER)
  LOCAL FLOAT x = rx(n), y = ry(n), angle = 2 * PI * RND, gap = rr(n) / 2
  LOCAL INTEGER size = rockSize(n)
  rx(n) = rx(rocks) : vx(n) = vx(rocks)
  ry(n) = ry(rocks) : vy(n) = vy(rocks)
  rr(n) = rr(rocks) : rockSize(n) = rockSize(rocks) : rockShape(n) = rockShape(rocks)
  rockTurn(n) = rockTurn(rocks) : rockSpin(n) = rockSpin(rocks)
  INC rocks, -1
  Explode x, y, size
  Award pointsOf(size)
  IF size = 1 THEN EXIT SUB
  AddRock x + gap * COS(angle), y + gap * SIN(angle), size - 1
  AddRock x - gap * COS(angle), y - gap * SIN(angle), size - 1
END SUB

' A rock that has left the screen comes back on the other side.
SUB MoveRocks
  LOCAL INTEGER i
  FOR i = 1 TO rocks
    INC rx(i), vx(i)
    INC ry(i), vy(i)
    INC rockTurn(i), rockSpin(i)
    IF ABS(rx(i) - MID_X) > MID_X + rr(i) THEN
      rx(i) = MID_X - SGN(rx(i) - MID_X) * (MID_X + rr(i))
    ENDIF
    IF ABS(ry(i) - MID_Y) > MID_Y + rr(i) THEN
      ry(i) = MID_Y - SGN(ry(i) - MID_Y) * (MID_Y + rr(i))
    ENDIF
  NEXT
END SUB

' Every pair is tested, by squared distance.
SUB BounceRocks
  LOCAL INTEGER i, j
  LOCAL FLOAT x, y, r, a, b, d
  FOR i = 1 TO rocks - 1
    x = rx(i) : y = ry(i) : r = rr(i)
    FOR j = i + 1 TO rocks
      a = rx(j) - x : b = ry(j) - y : d = rr(j) + r
      IF a * a + b * b < d * d THEN
        Bounce i, j, a, b
      ENDIF
    NEXT
  NEXT
  INC checks, rocks * (rocks - 1) \ 2
END SUB

' An elastic collision along (dx, dy), the line between the centres. Mass goes by area.
SUB Bounce(i AS INTEGER, j AS INTEGER, dx, dy)
  LOCAL FLOAT push = (vx(i) - vx(j)) * dx + (vy(i) - vy(j)) * dy
  IF push <= 0 THEN EXIT SUB
  LOCAL FLOAT mi = rr(i) * rr(i), mj = rr(j) * rr(j)
  push = 2 * push / (dx * dx + dy * dy) / (mi + mj)
  INC vx(i), -push * mj * dx : INC vy(i), -push * mj * dy
  INC vx(j), push * mi * dx : INC vy(j), push * mi * dy
END SUB

' The first rock that a circle touches, or 0. Most fail the first, cheap test.
FUNCTION RockAt(x, y, r) AS INTEGER
  LOCAL INTEGER i
  LOCAL FLOAT w = radiusOf(3) + r
  FOR i = 1 TO rocks
    IF ABS(rx(i) - x) < w THEN
      IF (rx(i) - x) ^ 2 + (ry(i) - y) ^ 2 < (rr(i) + r) ^ 2 THEN
        RockAt = i
        EXIT FUNCTION
      ENDIF
    ENDIF
  NEXT
END FUNCTION

SUB DrawRocks
  LOCAL INTEGER i, n
  FOR i = 1 TO rocks
    n = rockShape(i) + rockTurn(i) MOD TURNS
    MATH SLICE outlineX(), , n, px()
    MATH SLICE outlineY(), , n, py()
    MATH ADD px(), rx(i), px()
    MATH ADD py(), ry(i), py()
    POLYGON CORNERS, px(), py(), edgeOf(rockSize(i)), DEEP
  NEXT
END SUB

' -------------------------------------------------------- Ship and saucer

SUB PlaceShip
  shipX = MID_X : shipY = MID_Y : shipVX = 0 : shipVY = 0
  heading = -PI / 2
  absent = 0 : shield = 150
END SUB

SUB MoveShip
  LOCAL INTEGER n
  IF absent THEN
    IF lives THEN INC absent, -1
    IF absent = 0 THEN PlaceShip
    EXIT SUB
  ENDIF
  INC heading, turning * TURN_RATE
  IF thrusting THEN
    INC shipVX, THRUST * COS(heading)
    INC shipVY, THRUST * SIN(heading)
  ENDIF
  IF jumping THEN
    Explode shipX, shipY, 0
    shipX = 50 + RND * (WIDE - 100) : shipY = 50 + RND * (HIGH - 100)
    shipVX = 0 : shipVY = 0
  ENDIF
  shipVX = shipVX * DRAG : shipVY = shipVY * DRAG
  Drift shipX, shipY, shipVX, shipVY

  ' Tapping the key fires faster than holding it.
  IF reload THEN INC reload, -1
  IF NOT firing THEN reload = MIN(reload, 2)
  IF firing AND reload = 0 THEN Shoot

  IF shield THEN
    INC shield, -1
  ELSE
    n = RockAt(shipX, shipY, SHIP_RADIUS)
    IF n THEN BreakRock n : LoseShip
  ENDIF
END SUB

SUB Drift(x, y, dx, dy)
  INC x, dx : INC y, dy
  IF x < 0 OR x >= WIDE THEN INC x, -SGN(x) * WIDE
  IF y < 0 OR y >= HIGH THEN INC y, -SGN(y) * HIGH
END SUB

FUNCTION HitsShip(x, y, r) AS INTEGER
  IF absent OR shield THEN EXIT FUNCTION
  HitsShip = (x - shipX) ^ 2 + (y - shipY) ^ 2 < (r + SHIP_RADIUS) ^ 2
END FUNCTION

SUB LoseShip
  Explode shipX, shipY, 5
  absent = 110
  IF state = PLAYING THEN INC lives, -1
  IF lives = 0 THEN state = GAME_OVER : countdown = 600
END SUB

SUB DrawShip
  IF absent THEN EXIT SUB
  LOCAL FLOAT c = COS(heading), s = SIN(heading), x = shipX, y = shipY, f
  IF thrusting THEN
    f = 20 + 4 * (frames MOD 3)
    ux(0) = x - f * c : uy(0) = y - f * s
    ux(1) = x - 7 * c - 4 * s : uy(1) = y - 7 * s + 4 * c
    ux(2) = x - 7 * c + 4 * s : uy(2) = y - 7 * s - 4 * c
    POLYGON 3, ux(), uy(), AMBER, emberOf(2)
  ENDIF
  ux(0) = x + 17 * c : uy(0) = y + 17 * s
  ux(1) = x - 12 * c - 11 * s : uy(1) = y - 12 * s + 11 * c
  ux(2) = x - 6 * c : uy(2) = y - 6 * s
  ux(3) = x - 12 * c + 11 * s : uy(3) = y - 12 * s - 11 * c
  POLYGON 4, ux(), uy(), HULL, RGB(0, 96, 64)
  IF shield > 50 OR (shield AND 4) THEN CIRCLE x, y, 24, 1, 1, RGB(0, 128, 192)
END SUB

' From the third wave on, some saucers are small, quick and good shots.
SUB MoveSaucer
  LOCAL FLOAT aim
  IF saucerRadius = 0 THEN
    IF rocks THEN INC saucerWait, -1
    IF saucerWait > 0 THEN EXIT SUB
    saucerRadius = 24
    IF RND * wave > 2 THEN saucerRadius = 14
    saucerVX = 44 / saucerRadius : saucerVY = 0
    saucerX = -saucerRadius : saucerY = 80 + RND * (HIGH - 160)
    IF RND < 0.5 THEN saucerX = WIDE - saucerX : saucerVX = -saucerVX
  ENDIF
  INC saucerX, saucerVX
  saucerY = MAX(40, MIN(saucerY + saucerVY, HIGH - 40))
  IF frames MOD 70 = 0 THEN
    saucerVY = (INT(RND * 3) - 1) * 1.2
    aim = ATAN2(shipY - saucerY, shipX - saucerX) + (RND - 0.5) * (saucerRadius - 11) / 12
    shotX(0) = saucerX : shotVX(0) = 5 * COS(aim)
    shotY(0) = saucerY : shotVY(0) = 5 * SIN(aim)
    shotLife(0) = 69
  ENDIF
  IF HitsShip(saucerX, saucerY, saucerRadius) THEN
    DestroySaucer
    LoseShip
  ELSEIF ABS(saucerX - MID_X) > MID_X + 30 THEN
    RemoveSaucer
  ENDIF
END SUB

SUB DestroySaucer
  Explode saucerX, saucerY, 4
  IF saucerRadius < 20 THEN Award 1000 ELSE Award 200
  RemoveSaucer
END SUB

SUB RemoveSaucer
  saucerRadius = 0
  saucerWait = 600 + RND * 600
  PLAY SOUND 4, B, O
END SUB

SUB DrawSaucer
  IF saucerRadius = 0 THEN EXIT SUB
  MATH SCALE hullX(), saucerRadius, ux()
  MATH SCALE hullY(), saucerRadius, uy()
  MATH ADD ux(), saucerX, ux()
  MATH ADD uy(), saucerY, uy()
  POLYGON 8, ux(), uy(), ALIEN, RGB(64, 0, 64)
  LINE ux(0), uy(0), ux(5), uy(5), 1, ALIEN
  LINE ux(1), uy(1), ux(4), uy(4), 1, ALIEN
END SUB

' ---------------------------------------------------- Shots and explosions

SUB Shoot
  LOCAL INTEGER i
  FOR i = 1 TO MAX_SHOTS
    IF shotLife(i) = 0 THEN
      shotX(i) = shipX + 10 * COS(heading) : shotVX(i) = shipVX + SHOT_SPEED * COS(heading)
      shotY(i) = shipY + 10 * SIN(heading) : shotVY(i) = shipVY + SHOT_SPEED * SIN(heading)
      shotLife(i) = SHOT_FRAMES
      reload = 13 : zap = 10
      EXIT SUB
    ENDIF
  NEXT
END SUB

SUB MoveShots
  LOCAL INTEGER i, n
  FOR i = 0 TO MAX_SHOTS
    IF shotLife(i) = 0 THEN CONTINUE FOR
    INC shotLife(i), -1
    Drift shotX(i), shotY(i), shotVX(i), shotVY(i)
    IF i = 0 THEN
      IF HitsShip(shotX(0), shotY(0), 2) THEN shotLife(0) = 0 : LoseShip
    ELSEIF (shotX(i) - saucerX) ^ 2 + (shotY(i) - saucerY) ^ 2 < saucerRadius ^ 2 THEN
      shotLife(i) = 0
      DestroySaucer
    ELSE
      n = RockAt(shotX(i), shotY(i), 3)
      IF n THEN shotLife(i) = 0 : BreakRock n
    ENDIF
  NEXT
END SUB

SUB DrawShots
  LOCAL INTEGER i, glow = ALIEN
  LOCAL FLOAT x, y
  FOR i = 0 TO MAX_SHOTS
    IF shotLife(i) THEN
      x = shotX(i) : y = shotY(i)
      LINE x, y, x - shotVX(i), y - shotVY(i), 1, glow
      BOX x - 1, y - 1, 3, 3, 1, glow, BRIGHT
    ENDIF
    glow = AMBER
  NEXT
END SUB

SUB Explode(x, y, size AS INTEGER)
  newestBlast = newestBlast MOD MAX_BLASTS + 1
  blastX(newestBlast) = x : blastY(newestBlast) = y
  blastSpeed(newestBlast) = 3 + 3 * size
  blastLife(newestBlast) = BLAST_FRAMES
  boom = 12 + 6 * size : boomPitch = 6 + 10 * size
END SUB

' Each spark is a streak that slows down, shortens and cools.
SUB DrawBlasts
  LOCAL INTEGER i
  LOCAL FLOAT head, tail
  FOR i = 1 TO MAX_BLASTS
    IF blastLife(i) THEN
      head = blastSpeed(i) * SQR(BLAST_FRAMES + 2 - blastLife(i))
      tail = head * (0.97 - blastLife(i) / 70)
      MATH SCALE sparkX(), head, x1() : MATH ADD x1(), blastX(i), x1()
      MATH SCALE sparkY(), head, y1() : MATH ADD y1(), blastY(i), y1()
      MATH SCALE sparkX(), tail, x2() : MATH ADD x2(), blastX(i), x2()
      MATH SCALE sparkY(), tail, y2() : MATH ADD y2(), blastY(i), y2()
      LINE x1(), y1(), x2(), y2(), 1, emberOf((blastLife(i) - 1) \ 5)
      IF state <> PAUSED THEN INC blastLife(i), -1
    ENDIF
  NEXT
END SUB

' ------------------------------------------------------------------- Sound

' Voice 1 is the gun and the bonus, 2 explosions and the engine, 3 the heartbeat
' and 4 the saucer. For wave N, a larger number gives a deeper noise.
SUB MakeSounds
  IF chime THEN
    INC chime, -1
    zap = 0
    PLAY SOUND 1, B, T, 1760 - 220 * (chime \ 10), 2 * (chime MOD 10)
  ELSEIF zap THEN
    INC zap, -1
    PLAY SOUND 1, B, Q, 300 + 130 * zap, zap
  ENDIF

  IF boom THEN
    INC boom, -1
    PLAY SOUND 2, B, N, boomPitch, MIN(boom, 25)
    rumbling = 0
  ELSEIF rumbling <> (thrusting AND NOT absent) THEN
    rumbling = NOT rumbling
    PLAY SOUND 2, B, N, 90, 12 * rumbling
  ENDIF

  ' The heart beats faster as the rocks run out.
  INC beat, -1
  IF beat <= 0 AND state = PLAYING THEN
    beat = 18 + 3 * rocks
    beatPitch = 117 - beatPitch
    PLAY SOUND 3, B, T, 2 * beatPitch, 22
  ELSEIF beat MOD 6 = 0 THEN
    PLAY SOUND 3, B, O
  ENDIF

  IF saucerRadius THEN
    PLAY SOUND 4, B, S, 14000 / saucerRadius + 30 * ABS(frames MOD 12 - 6), 6
  ENDIF
END SUB

' ---------------------------------------------------------------- Captions

SUB DrawCaptions
  LOCAL INTEGER i
  TEXT 20, 14, STR$(score), "LT", 3, 1, BRIGHT, -1
  TEXT WIDE - 20, 16, "WAVE " + STR$(wave), "RT", 2, 1, PALE, -1
  IF best THEN TEXT MID_X, 16, "BEST " + STR$(best), "CT", 2, 1, PALE, -1
  FOR i = 27 TO 9 + 18 * MIN(lives, 8) STEP 18
    TRIANGLE i, 44, i - 6, 62, i + 6, 62, HULL
  NEXT

  SELECT CASE state
    CASE DEMO
      LINE logoX1(), logoY1(), logoX2(), logoY2(), 1, logoColour()
      IF frames MOD 60 < 45 THEN Caption 490, "PRESS SPACE TO PLAY", 2, AMBER
      Caption 524, "ARROWS turn and thrust   SPACE fire   DOWN hyperspace", 1, PALE
      Caption 542, "P pause   F frame time   ESC quit", 1, PALE
    CASE PAUSED
      Caption 240, "PAUSED", 5, AMBER
    CASE GAME_OVER
      Caption 240, "GAME OVER", 5, ALIEN
      Caption 290, "SCORE " + STR$(score), 3, BRIGHT
      IF countdown < 500 THEN Caption 350, "PRESS SPACE TO PLAY AGAIN", 2, AMBER
    CASE ELSE
      IF rocks = 0 THEN Caption 200, "WAVE " + STR$(wave + 1), 5, HULL
  END SELECT

  IF showFigures THEN
    LOCAL figures$ = STR$(shownMs, 2, 1) + " ms of 16.6   " + STR$(rocks) + " rocks   "
    Caption 582, figures$ + STR$(rocks * (rocks - 1) \ 2) + " pair checks", 1, HULL
  ENDIF
END SUB

SUB Caption(y AS INTEGER, words$, face AS INTEGER, ink AS INTEGER)
  TEXT MID_X, y, words$, "CM", face, 1, ink, -1
END SUB

SUB Summary
  LOCAL FLOAT seconds = (TIMER - began) / 1000
  PLAY STOP
  PAGE WRITE 0
  PAGE DISPLAY 0
  CLS
  PRINT "Frames:          "; frames
  PRINT "Frames a second:  "; STR$(frames / seconds, 0, 1)
  PRINT "Longest frame:    "; STR$(worstMs, 0, 1); " ms"
  PRINT "Most rocks:      "; mostRocks
  PRINT "Pair checks:     "; checks
  PRINT "Score:           "; score
  IF best THEN PRINT "Best score:      "; best
END SUB

' ------------------------------------------------------------- Preparation

SUB MakeOutlines
  LOCAL INTEGER shape, k, n
  LOCAL FLOAT r, a, da = 2 * PI / TURNS
  FOR shape = 0 TO 3 * SHAPES - 1
    FOR k = 0 TO CORNERS - 1
      r = radiusOf(1 + shape \ SHAPES) * (0.9 + RND * 0.28)
      IF (k + shape) MOD 4 = 0 THEN r = r * (0.55 + RND * 0.2)
      a = 2 * PI * (k + RND / 2) / CORNERS
      FOR n = shape * TURNS TO (shape + 1) * TURNS - 1
        outlineX(k, n) = r * COS(a) : outlineY(k, n) = r * SIN(a)
        INC a, da
      NEXT
    NEXT
  NEXT
END SUB

SUB MakeScenery
  LOCAL INTEGER i, level
  LOCAL FLOAT angle, speed
  FOR i = 0 TO STARS
    starX(i) = RND * WIDE : starY(i) = RND * HIGH
    level = 80 + 175 * RND ^ 2
    starColour(i) = RGB(level, level, MIN(level + 40, 255))
  NEXT
  FOR i = 0 TO SPARKS
    angle = 2 * PI * (i + RND) / (SPARKS + 1) : speed = 0.4 + RND * 0.7
    sparkX(i) = speed * COS(angle) : sparkY(i) = speed * SIN(angle)
  NEXT
END SUB

SUB MakeLogo
  ' A shadow, and then the letters three times over to make them bold.
  Lettering 142, 94, RGB(160, 0, 128)
  Lettering 139, 90, HULL
  Lettering 138, 91, HULL
  Lettering 138, 90, BRIGHT
END SUB

' A letter is a list of strokes, each four digits: x and y of both ends, on a 4 by 6 grid.
SUB Lettering(x0, y, ink AS INTEGER)
  STATIC INTEGER n
  LOCAL INTEGER x, i
  LOCAL path$
  RESTORE
  FOR x = x0 TO x0 + 8 * 60 STEP 60
    READ path$
    FOR i = 1 TO LEN(path$) STEP 5
      logoX1(n) = x + 11 * VAL(MID$(path$, i, 1))
      logoY1(n) = y + 11 * VAL(MID$(path$, i + 1, 1))
      logoX2(n) = x + 11 * VAL(MID$(path$, i + 2, 1))
      logoY2(n) = y + 11 * VAL(MID$(path$, i + 3, 1))
      logoColour(n) = ink
      INC n
    NEXT
  NEXT
END SUB

DATA "0602 0220 2042 4246 0444", "4000 0003 0343 4346 4606", "0040 2026"
DATA "4000 0006 0646 0333", "0600 0040 4043 4303 1346", "0040 4046 4606 0600"
DATA "0040 2026 0646", "0006 0020 2042 4244 4426 2606", "4000 0003 0343 4346 4606"
