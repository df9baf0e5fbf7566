' Page 1 lies over page 0, which lies over the background, each mixed by its opacity.
MODE 7, 12, RGB(BLUE)
FOR t = 0 TO 15 : BOX t * 20, 20, 20, 120, 0, , RGB(255, 0, 0, t) : NEXT
PAGE WRITE 1
FOR t = 0 TO 15 : BOX 300 - t * 20, 100, 20, 120, 0, , RGB(GREEN, t) : NEXT
' A bare number has no opacity, so this cuts a hole in the top layer.
CIRCLE 60, 160, 40, 0, 1, 0, &HFFFFFF
