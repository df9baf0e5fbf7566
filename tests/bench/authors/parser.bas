' Splits adventure commands into words and looks them up.
Dim commands$(3) = ("take the brass lamp", "go north", "open door with key", "drop lamp")
Dim verbs$(4) = ("GO", "LOOK", "OPEN", "TAKE", "DROP")
For turn = 1 To 200000
  verb$ = UCase$(Word$(commands$(turn Mod 4), 1))
  noun$ = Word$(commands$(turn Mod 4), 2)
  score = score + FindVerb(verb$) + Len(Join$(noun$, verb$))
  If StartsWith(noun$, "no") Then score = score + 1
Next turn
Print Str$(Int(score))

Function Word$(text$, n)
  Local start, finish, k
  start = 1
  For k = 2 To n
    start = Instr(start, text$, " ") + 1
  Next k
  finish = Instr(start, text$, " ")
  If finish = 0 Then finish = Len(text$) + 1
  Word$ = Mid$(text$, start, finish - start)
End Function

Function FindVerb(text$)
  Local i
  For i = 0 To 4
    If verbs$(i) = text$ Then FindVerb = i : Exit Function
  Next i
End Function

Function Join$(first$, second$)
  Join$ = first$ + ", " + second$
End Function

Function StartsWith(text$, prefix$)
  StartsWith = Left$(text$, Len(prefix$)) = prefix$
End Function
