' 25 ms of 100 Hz is stretched to three whole cycles, and a pause holds it.
Timer = 0
Play Tone 100, 100, 25, Ended
Print MM.Info(Sound)
Play Pause
Print MM.Info(Sound)
Pause 100
Play Resume
Pause 100
Play Tone 100, 100, 25, Ended
Play Stop
Pause 100
Print "STOP calls nothing"

Sub Ended
  Print MM.Info(Sound); " at"; Cint(Timer / 10) * 10
End Sub
