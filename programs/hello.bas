' A first program: rings of colour around a greeting.
MODE 1
CLS
FOR ring = 1 TO 24
  shade = ring * 10
  CIRCLE MM.HRES / 2, MM.VRES / 2, 120 + ring * 7, 3, 1, RGB(shade, 255 - shade, 255)
NEXT ring
TEXT MM.HRES / 2, MM.VRES / 2, "Hello!", "CM", 5
