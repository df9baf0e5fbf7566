' Counts the solutions of a sudoku by backtracking.
Dim grid(80)
puzzle$ = "000000010400000000020000000000050407008000300001090000300400200050100000000806000"
For i = 0 To 80
  grid(i) = Val(Mid$(puzzle$, i + 1, 1))
Next i
found = Solve(0)
Print Str$(Int(attempts + found))

Function Solve(cell)
  Local digit
  If attempts > 600000 Then Exit Function
  If cell = 81 Then Solve = 1 : Exit Function
  If grid(cell) <> 0 Then Solve = Solve(cell + 1) : Exit Function
  For digit = 1 To 9
    attempts = attempts + 1
    If IsFree(cell \ 9, cell Mod 9, digit) Then
      grid(cell) = digit
      Solve = Solve + Solve(cell + 1)
      grid(cell) = 0
    EndIf
  Next digit
End Function

Function At(row, column)
  At = grid(row * 9 + column)
End Function

Function IsFree(row, column, digit)
  Local k
  For k = 0 To 8
    If At(row, k) = digit Or At(k, column) = digit Then Exit Function
    If At(Int(row / 3) * 3 + k \ 3, Int(column / 3) * 3 + k Mod 3) = digit Then Exit Function
  Next k
  IsFree = 1
End Function
