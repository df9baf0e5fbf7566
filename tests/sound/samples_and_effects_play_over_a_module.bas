#Include "../try.inc"

beep$ = "media/beep"
Play ModFile "media/song"
Try "Play Effect beep$"
Play Stop
Play ModFile "media/song", 8000
Timer = 0
Play Effect beep$, Ended
Play ModSample 2, 3
Pause 90
Print MM.Info(Sample Playing 3); MM.Info(Sample Playing 1)
Pause 20
Print MM.Info(Sample Playing 3)
Pause 10000
Print MM.Info(Sound)

Sub Ended
  Print "effect ended at"; Cint(Timer / 10) * 10
End Sub
