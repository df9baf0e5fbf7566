' Messages for misused structures.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
Type Pair
  x As Int
  y As Float ignored
End Type
Type Bag
  items(2) As Integer
  tag As String Length 999
End Type
Dim duo As Pair, sack As Bag
On Error Skip
duo = sack
Report
On Error Skip
duo = 1
Report
On Error Skip
Dim few As Pair = (1)
Report
On Error Skip
Dim many As Pair = (1, 2, 3)
Report
On Error Skip
n = sack.items
Report
On Error Skip
n = duo.x(1)
Report
On Error Skip
n = duo.z
Report
On Error Skip
n = duo.x.y
Report
On Error Skip
Take sack
Report
On Error Skip
Take 3
Report
On Error Skip
Take n
Report
End

Sub Take given As Pair
End Sub

' Prints the message without its line number, and without the comment that the firmware appends.
Sub Report
  Local message$ = Mid$(MM.ErrMsg$, Instr(MM.ErrMsg$, ": ") + 2) + "'|"
  Print "["; Left$(message$, Instr(message$, "'|") - 1); "]"
End Sub
