' Formats table rows with small string FUNCTIONs.
Dim names$(3) = ("rock", "saucer", "ship", "bullet")
For row = 1 To 400000
  entry$ = PadRight$(names$(row Mod 4), 8) + PadLeft$(Str$(row Mod 1000), 5)
  entry$ = Trimmed$(entry$)
  total = total + Len(entry$) + Asc(Right$(entry$, 1))
Next row
Print Str$(Int(total))

Function PadRight$(text$, size)
  PadRight$ = text$ + Space$(size - Len(text$))
End Function

Function PadLeft$(text$, size)
  If Len(text$) >= size Then
    PadLeft$ = text$
  Else
    PadLeft$ = String$(size - Len(text$), "0") + text$
  EndIf
End Function

Function Trimmed$(text$)
  Local i
  i = Len(text$)
  Do While Mid$(text$, i, 1) = "0"
    i = i - 1
  Loop
  Trimmed$ = Left$(text$, i)
End Function
