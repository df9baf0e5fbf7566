SetTick 10, Count
Pause 1 : SetTick Pause, Count : Pause 50 : SetTick Resume, Count
Pause 35
Print n
Sub Count
  Inc n
End Sub
