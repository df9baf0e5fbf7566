a = 1 : b = 1
Change a, b
Print a; b
On Error Skip
Change a, 2
Print Mm.ErrMsg$
On Error Skip
Change a, n%
Print Mm.ErrMsg$
Sub Change(ByVal x, ByRef y)
  x = 5 : y = 5
End Sub
