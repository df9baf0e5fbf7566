Trial
Sub Trial
  For i = 1 To 3
    If i = 2 Then Local extra = 10
    Inc extra
  Next
  Print extra
End Sub
Print extra
