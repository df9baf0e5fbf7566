' In each pair the fast form is on the left. The lower row of each kind skips transparent pixels.
FOR skip = 0 TO 1
  y = skip * 62
  IMAGE RESIZE_FAST 0, 0, 31, 24, 2, y + 2, 80, 56, 2, skip
  IMAGE RESIZE 0, 0, 31, 24, 86, y + 2, 80, 56, 2, skip
  IMAGE RESIZE_FAST 0, 0, 31, 24, 170, y + 2, 16, 12, 2, skip
  IMAGE RESIZE 0, 0, 31, 24, 190, y + 2, 16, 12, 2, skip
  IMAGE ROTATE_FAST 0, 0, 31, 24, 220, y + 2, 30, 2, skip
  IMAGE ROTATE 0, 0, 31, 24, 260, y + 2, 30, 2, skip
  IMAGE ROTATE_FAST 0, 0, 31, 24, 220, y + 32, 180, 2, skip
  IMAGE ROTATE 0, 0, 31, 24, 260, y + 32, -90, 2, skip
  x = skip * 160
  IMAGE WARP_H 0, 0, 31, 24, x + 2, 130, 100, x + 70, 165, 30, 2, skip
  IMAGE WARP_V 0, 0, 31, 24, x + 105, 130, 20, x + 78, 230, 76, 2, skip
NEXT
