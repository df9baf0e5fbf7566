' The loop of CountDown is two instructions of two cycles each: 4 ms for 480,000 at 480 MHz.
' test: --board g2
#Include "hazards.inc"
Dim Integer tick_count
SetTick 1, Tick
Timer = 0
CountDown 480000
Print Cint(Timer); " ms, with"; tick_count; " tick afterwards"
SetTick 0, 0

Page Write 1
Print Height()
Restart()
Print "not reached"

Sub Tick
  Inc tick_count
End Sub
