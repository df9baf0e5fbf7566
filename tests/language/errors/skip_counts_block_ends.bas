' test: --error "in line 10: Divide by zero"
' The loop runs often enough for its ENDIF to have been linked past. It still counts.
For pass = 1 To 6
  d = pass < 5
  count = Choice(pass = 6, 3, 4)
  On Error Skip count
  If 1 Then
    a = 1
  EndIf
  a = 1 / d
  Print pass
Next
