' The arguments and commands of firmware 7.00. Results and messages follow its manual and tests.
#Include "../try.inc"
Option Console Serial
Mode 7, 32
Page Write 2

' Prints whether a rectangle at the origin equals the one at x, y on page 3.
Sub PrintMatch label$, x, y, width, height
  Local column, row, mismatch_count, black_count
  For row = 0 To height - 1
    For column = 0 To width - 1
      Inc mismatch_count, Pixel(column, row) <> Pixel(x + column, y + row, 3)
      Inc black_count, Pixel(column, row) = 0
    Next
  Next
  Print label$; Choice(mismatch_count = 0 And black_count < width * height, " matches", " differs")
  Cls
End Sub

Sub SetReference statement$
  Page Write 3 : Cls : Execute statement$ : Page Write 2 : Cls
End Sub

Const QUOTE$ = Chr$(34), RAMP$ = QUOTE$ + "assets/ramp" + QUOTE$, FADE$ = QUOTE$ + "assets/fade" + QUOTE$
SetReference "Load BMP " + RAMP$
Load BMP "assets/ramp", 0, 0, 3, 20, 10 : PrintMatch "BMP offset", 20, 10, 64, 48
Load Image "assets/ramp", , , , 7 : PrintMatch "IMAGE offset", 7, 0, 64, 48
Load BMP "assets/ramp" : Save PNG "saved", 5, 6, 30, 20 : Save Compressed Image "saved", 5, 6, 9, 9 : Cls
Load PNG "saved" : PrintMatch "SAVE PNG", 5, 6, 30, 20
Load BMP "saved" : PrintMatch "SAVE COMPRESSED IMAGE", 5, 6, 9, 9
SetReference "Load JPG " + RAMP$
Load JPG "assets/ramp", 0, 0, -1, 9, 5 : PrintMatch "JPG offset", 9, 5, 64, 48
Load PNG "assets/ramp.jpg" : PrintMatch "JPG as PNG", 0, 0, 64, 48
SetReference "Load JPG " + RAMP$ + ", , , , , , 4"
Load JPG "assets/ramp", , , , 8, 9, 4 : PrintMatch "JPG scaled", 2, 3, 20, 20
SetReference "Load PNG " + FADE$ + ", 0, 0, 8"
Load PNG "assets/fade", 0, 0, 2, 140, 3, 4 : PrintMatch "PNG cutoff", 3, 4, 64, 48
Load PNG "assets/fade", 310, 235
Print "PNG clipped"; Pixel(312, 237) = Pixel(2, 2, 3)

Try "Load JPG " + RAMP$ + ", 0, 0, 3"
Try "Load JPG " + RAMP$ + ", 0, 0, , , , 3"
Try "Load PNG " + FADE$ + ", 0, 0, , , -1"
Try "Load PNG " + FADE$ + ", 0, 0, , , 0, 5000"
