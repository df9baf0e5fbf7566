' Syntax errors are raised where evaluation reaches them, after any earlier type error.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
Dim a = 1.5, n% = 3, s$ = "hi", v(3), m%(2, 2)
On Error Skip
a = 1 2
Report
On Error Skip
a = "x" 2
Report
On Error Skip
s$ = 1 "x"
Report
On Error Skip
a = q(1) 2
Report
On Error Skip
a = 1 +
Report
On Error Skip
a = * 2
Report
On Error Skip
a == 3
Report
On Error Skip
s$ == "x"
Report
On Error Skip
a = -*2
Report
On Error Skip
a = 1 Not 2
Report
On Error Skip
a = 1 + To
Report
On Error Skip
a = (1 2)
Report
On Error Skip
a = (1, 2)
Report
On Error Skip
a = (1 + 2
Report
On Error Skip
a = Len(s$
Report
On Error Skip
a = v(1
Report
On Error Skip
a = n% %
Report
On Error Skip
a = &x
Report
On Error Skip
a = 1 &
Report
On Error Skip
a = 1, 2
Report
On Error Skip
a = v()
Report
On Error Skip
a = v(1,)
Report
On Error Skip
a = v(, 1)
Report
On Error Skip
a = v("x")
Report
On Error Skip
a = v(#1)
Report
On Error Skip
a = v(1, 1, 1, 1, 1, 1)
Report
On Error Skip
a = Report(1)
Report
On Error Skip
Print 1; 2 Step
Report
On Error Skip
Print 1; $
Report
On Error Skip
Print 1; (2
Report
End

' Prints the message without its line number, and without the comment that the firmware appends.
Sub Report
  Local message$ = Mid$(MM.ErrMsg$, Instr(MM.ErrMsg$, ": ") + 2) + "'|"
  Print "["; Left$(message$, Instr(message$, "'|") - 1); "]"
End Sub
