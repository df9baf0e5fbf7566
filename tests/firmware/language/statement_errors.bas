' Messages for statements with an item too many, too few or of the wrong kind.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
Dim a = 1.5, n% = 3, s$ = "hi", v(3), m%(2, 2)
Const k = 1
On Error Skip
Dim
Report
On Error Skip
Dim b,
Report
On Error Skip
Dim 1
Report
On Error Skip
Dim c As
Report
On Error Skip
Dim d()
Report
On Error Skip
Dim e$ f
Report
On Error Skip
Dim g(1, 1, 1, 1, 1, 1)
Report
On Error Skip
Dim h = (1, 2)
Report
On Error Skip
Const k = 2
Report
On Error Skip
Const l 2
Report
On Error Skip
Const o(1) = 2
Report
On Error Skip
Const p$ = 1
Report
On Error Skip
Erase
Report
On Error Skip
Erase a v
Report
On Error Skip
Inc s$
Report
On Error Skip
Inc a, 1, 1
Report
On Error Skip
Inc 1
Report
On Error Skip
Let a
Report
On Error Skip
Let a n% = 1
Report
On Error Skip
For i To 3
Report
On Error Skip
For i = 1 To
Report
On Error Skip
For i = 1 To 2 To 3
Report
On Error Skip
Next unused
Report
On Error Skip
Next 1
Report
On Error Skip
Read
Report
On Error Skip
Line Input a
Report
On Error Skip
If Then
Report
On Error Skip
On 1 GoTo
Report
On Error Skip
On 1, 2
Report
On Error Skip
GoTo a_label_with_far_too_many_letters_in_it
Report
On Error Skip
Return 1
Report
On Error Skip
(a) = 1
Report
On Error Skip
Shared a
Report
On Error Skip
Shared 1
Report
On Error Skip
Copied v()
Report
On Error Skip
Shared (1
Report
On Error Skip
Gap 1
Report
End

Sub Shared ByRef p%
End Sub

Sub Copied ByVal p()
End Sub

Sub Gap(p1,)
End Sub

' Prints the message without its line number, and without the comment that the firmware appends.
Sub Report
  Local message$ = Mid$(MM.ErrMsg$, Instr(MM.ErrMsg$, ": ") + 2) + "'|"
  Print "["; Left$(message$, Instr(message$, "'|") - 1); "]"
End Sub
