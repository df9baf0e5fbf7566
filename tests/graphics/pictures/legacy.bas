' The first Colour Maximite's colours 0 to 7, and its PIXEL, LINE and CIRCLE.
MODE 7, 8
OPTION LEGACY ON
FOR c = 0 TO 7
  LINE (c * 40 + 4, 10)-(c * 40 + 35, 50), c, BF
  LINE (c * 40 + 4, 60)-(c * 40 + 35, 100), c, B
  CIRCLE (c * 40 + 20, 130), 16, c
  CIRCLE (c * 40 + 20, 170), 16, c, 0.5, F
NEXT
PIXEL(10, 230) = 7
LINE -(100, 200), 2
LINE -(200, 230)
CIRCLE (260, 215), 12, 4, F
