' The edit distance between two strings, by dynamic programming.
first$ = "the quick brown fox jumps over the lazy dog"
second$ = "pack my box with five dozen liquor jugs"
Dim d(50, 50)
For pass = 1 To 1500
  For i = 0 To Len(first$) : d(i, 0) = i : Next i
  For j = 0 To Len(second$) : d(0, j) = j : Next j
  For i = 1 To Len(first$)
    For j = 1 To Len(second$)
      If Mid$(first$, i, 1) = Mid$(second$, j, 1) Then penalty = 0 Else penalty = 1
      d(i, j) = Min(d(i - 1, j) + 1, d(i, j - 1) + 1, d(i - 1, j - 1) + penalty)
    Next j
  Next i
  total = total + d(Len(first$), Len(second$))
Next pass
Print Str$(Int(total))
