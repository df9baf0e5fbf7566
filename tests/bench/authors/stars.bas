' Projects a star field, and clamps it with a FUNCTION.
count = 300
Dim sx(count), sy(count), sz(count)
For i = 1 To count
  sx(i) = (i * 73) Mod 400 - 200 : sy(i) = (i * 131) Mod 300 - 150 : sz(i) = 1 + i Mod 100
Next i
For frame = 1 To 6000
  For i = 1 To count
    sz(i) = sz(i) - 0.5
    If sz(i) < 1 Then sz(i) = sz(i) + 100
    x = Clamp(400 + sx(i) * 64 / sz(i), 0, 799)
    y = Clamp(300 + sy(i) * 64 / sz(i), 0, 599)
    shade = 255 - Int(sz(i) * 2.5)
    If Abs(x - 400) < 100 And Abs(y - 300) < 100 Then total = total + shade
  Next i
Next frame
Print Str$(Int(total))

Function Clamp(value, low, high)
  Clamp = value
  If value < low Then Clamp = low
  If value > high Then Clamp = high
End Function
