' Each handler starts the next file, as programs that loop their music do.
Timer = 0
Play Wav "media/BEEP", AfterWav
Print MM.Info(Sound); " "; MM.Info(Track)
Pause 1000
Print MM.Info(Sound); " "; MM.Info(Track)

Sub AfterWav
  Lap
  Play Flac "media/beep.flac", AfterFlac
End Sub

Sub AfterFlac
  Lap
  Play Mp3 "media/quiet", Lap
End Sub

Sub Lap
  Print Cint(Timer / 10) * 10
  Timer = 0
End Sub
