' The statement that called Swap goes on, and is right again on its next pass.
Dim v(3) = (1, 2, 3, 4)
For i = 1 To 2
  Print v(1) + Swap(i) + 100
Next
Function Swap(n)
  Erase v
  Dim v(n + 5)
  v(1) = 50
End Function
