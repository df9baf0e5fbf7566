For i = 1 To 40 : Use : Next
Print "fits"
Sub Use
  Local big(200000)
  If big(5) Then Print "not zeroed"
  big(5) = 1
End Sub
