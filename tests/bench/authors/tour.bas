' Counts knight's tours of a small board.
Const N = 5
Dim visited(N - 1, N - 1)
Dim mx(7) = (1, 2, 2, 1, -1, -2, -2, -1), my(7) = (2, 1, -1, -2, -2, -1, 1, 2)
Print Str$(Int(Tours(2, 2, 1)))

Function IsOpen(x, y)
  If x < 0 Or x >= N Or y < 0 Or y >= N Then
    IsOpen = 0
  Else
    IsOpen = visited(x, y) = 0
  EndIf
End Function

Function Tours(x, y, length)
  Local k, count
  If length = N * N Then Tours = 1 : Exit Function
  visited(x, y) = 1
  For k = 0 To 7
    If IsOpen(x + mx(k), y + my(k)) Then count = count + Tours(x + mx(k), y + my(k), length + 1)
  Next k
  visited(x, y) = 0
  Tours = count
End Function
