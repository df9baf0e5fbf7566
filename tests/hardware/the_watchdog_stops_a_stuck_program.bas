' test: --error "Watchdog timeout"
For i = 1 To 5
  Watchdog 100
  Pause 90
Next
Print "fed"
Do : Loop
