' Errors in loop jumps, initialisers and RESTORE. The expected output is the firmware's.
Type Point
  x As Float
  y As Integer
End Type
On Error Ignore
For i = 1 To 2
  Continue
  Report
  Continue 5
  Print Left$(MM.ErrMsg$, 36)
Next
For i = 1 To 2
  Exit For Step
  Print "not reached"
Next
Print Mid$(MM.ErrMsg$, 19)
Exit For Step
Report
Next i()
Report
Dim a(1) = (1 2, 3)
Report
Dim t$(1) = ("x" "y", "z")
Report
Dim p As Point = 1
Report
Dim q As Point = (1 2, 3)
Report
Restore *
Report
DAC 1, 4
Report
Tempr Start 0
Report
Dim r As Point = (1, 2)
Open "empty.dat" For Output As #1
Close #1
Open "empty.dat" For Input As #1
Struct Load #1, r
Print r.x; r.y; MM.ErrNo

Sub Report
  Print MM.ErrMsg$
  On Error Clear
End Sub
