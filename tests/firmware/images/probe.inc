' The expected output of each program here is that of firmware 6.00.00b12.
Option Console Serial
Option Default Integer
Dim pixel_bytes

' Selects mode 7 at a depth, and draws two different patterns on pages 3 and 4.
Sub DrawPatterns depth
  Local k, p
  Mode 7, depth
  pixel_bytes = (depth + 7) \ 8
  Print "Depth"; depth
  For p = 3 To 4
    Page Write p : Cls
    For k = 0 To 29
      Box (k*37 + p*5) Mod 60, (k*23 + p*5) Mod 45, 4 + (k*7) Mod 19, 3 + (k*5) Mod 17, 1, RGB((k*90) Mod 256, 255 - k*8, p*60), RGB((k*50) Mod 256, (k*110) Mod 256, 255 - k*8) * (k Mod 5 > 0)
    Next
  Next
  Page Copy 4 To 5 : Page Write 5
End Sub

' Prints a checksum of the top left 64 by 48 pixels of page 5, and restores that page.
Sub PrintChecksum label$
  Local address, y, sum, row
  For y = 0 To 47
    row = MM.Info(Page Address 5) + y * MM.HRes * pixel_bytes
    For address = row To row + 64 * pixel_bytes - 8 Step 8 : sum = sum*31 + sum\4099 + Peek(Integer address) : Next
  Next
  Print label$; " "; Hex$(sum, 16)
  Page Copy 4 To 5
End Sub
