SetTick 10, Later, 2
SetTick 10, Sooner, 1
Pause 12
SetTick 0, 0, 1 : SetTick 0, 0, 2
Print log$
Sub Sooner
  log$ = log$ + "1"
End Sub
Sub Later
  log$ = log$ + "("
  Pause 5
  log$ = log$ + "2)"
End Sub
