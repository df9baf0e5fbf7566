' Each call has its own loops, even with a bare NEXT. A board gets this wrong.
Print Leaves(3); Climbs(3)
Function Leaves(depth)
  Local i
  If depth = 0 Then Leaves = 1 : Exit Function
  For i = 1 To 2
    Leaves = Leaves + Leaves(depth - 1)
  Next
End Function
Function Climbs(depth)
  Local i
  If depth = 0 Then Climbs = 1 : Exit Function
  Do While i < 3
    Inc Climbs, Climbs(depth - 1)
    Inc i
  Loop
End Function
