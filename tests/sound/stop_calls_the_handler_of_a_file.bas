' Games stop their music and wait for its handler, which then stops a file of its own.
Dim Integer call_count
Play Wav "media/beep", Stopped
Play Stop
Print call_count; " "; MM.Info(Sound)
Play Stop
Pause 500
Print call_count

Sub Stopped
  Inc call_count
  Play Wav "media/beep"
  Play Stop
End Sub
