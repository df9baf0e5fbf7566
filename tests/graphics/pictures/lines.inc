' A fan of thin lines, thick lines, smooth lines, graphs and curves.
DIM INTEGER i, gx(4) = (10, 40, 70, 100, 150), gy(4) = (230, 190, 220, 170, 200)
DIM wave(39)
FOR i = 0 TO 345 STEP 15
  LINE 60, 60, 60 + 90 * SIN(RAD(i)), 60 - 70 * COS(RAD(i)), , RGB(255, i * 0.7, 80)
NEXT
LINE 170, 10, 230, 10, 6, RGB(GREEN)
LINE 170, 30, 170, 70, 6, RGB(GREEN)
LINE 190, 30, 230, 70, 6, RGB(GREEN)
LINE 250, 10, 310, 10, -7, RGB(CERULEAN)
LINE 250, 30, 250, 70, -7, RGB(CERULEAN)
LINE 270, 30, 310, 70, -7, RGB(CERULEAN)
' The white lines show where the ends of the thick ones are.
FOR i = 170 TO 250 STEP 80
  LINE i, 10, i + 60, 10 : LINE i, 30, i, 70 : LINE i + 20, 30, i + 60, 70
NEXT
BOX 240, 85, 75, 60, 0, , RGB(BLUE)
FOR i = 1 TO 3
  LINE AA 170.5, 75 + 12.3 * i, 310, 85 + 17.5 * i, i, RGB(YELLOW)
NEXT
LINE GRAPH gx(), gy(), RGB(CYAN)
FOR i = 0 TO 39 : wave(i) = 215 + 35 * SIN(i / 3) : NEXT
LINE PLOT wave(), , 160, 4, , , RGB(ORANGE)
BEZIER gx(), gy(), , RGB(MAGENTA)
BEZIER 10, 160, 60, 100, 100, 200, 150, 140, RGB(GOLD)
FOR i = 0 TO 19 : PIXEL 165 + i * 8, 160, RGB(PINK) : NEXT
