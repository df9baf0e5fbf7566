#Include "../try.inc"

Function Duration(speed)
  Timer = 0
  Play TTS "Game over", speed
  Do While MM.Info(Sound) = "TTS" : Pause 1 : Loop
  Duration = Timer
End Function

Print Cint(Duration(144) / Duration(72) * 10)
Play TTS Phonetic "/HEHLOW4", , , , , Ended
Pause 2000
wrong$ = "C"
Try "Play TTS Phonetic wrong$"

Sub Ended
  Print "spoken"
End Sub
