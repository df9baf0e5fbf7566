' Searches the whole game tree of noughts and crosses.
Dim board(8)
For game = 1 To 2
  total = total + Search(1, 0)
Next game
Print Str$(Int(total + nodes))

Function Search(player, depth)
  Local i, best, score
  nodes = nodes + 1
  If HasWon(-player) Then Search = -1 : Exit Function
  If depth = 9 Then Exit Function
  best = -2
  For i = 0 To 8
    If board(i) = 0 Then
      board(i) = player
      score = -Search(-player, depth + 1)
      board(i) = 0
      best = Larger(best, score)
    EndIf
  Next i
  Search = best
End Function

Function Larger(a, b)
  If a > b Then Larger = a Else Larger = b
End Function

Function IsLine(p, a, b, c)
  IsLine = board(a) = p And board(b) = p And board(c) = p
End Function

Function HasWon(p)
  Local k
  HasWon = 1
  For k = 0 To 2
    If IsLine(p, k * 3, k * 3 + 1, k * 3 + 2) Then Exit Function
    If IsLine(p, k, k + 3, k + 6) Then Exit Function
  Next k
  If IsLine(p, 0, 4, 8) Then Exit Function
  HasWon = IsLine(p, 2, 4, 6)
End Function
