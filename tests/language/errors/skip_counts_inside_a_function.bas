' The FUNCTION's first statement is the first to end, so one skip covers it.
On Error Skip
x = Risky()
Print x; " "; Mm.ErrMsg$
Function Risky()
  Risky = 1 / 0
  Risky = 7
End Function
