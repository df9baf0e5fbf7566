TYPE = 3
Dim flags(1)
flags(1) = 4
Trial
Print TYPE; flags(1)
Sub Trial
  Local bit(2)
  bit(1) = 7
  Print bit(1)
End Sub
