' The functions and variables of the call table, and the millisecond hook.
Option Console Serial
Dim Integer depth, is_complete, start, sum

PrintNumbers() : Print
PrintOptions() : Print
UseMemory() : Print
MeasureDelay() : Print
UsePins() : Print Pin(11)

For depth = 8 To 16 Step 4
  Mode 3, depth
  Page Write 3
  Cls
  PrintVariables() : Print
  DrawShapes() : PrintChecksum
  CopyPixels() : PrintChecksum
  ScrollPage() : PrintChecksum
Next

Interrupt Complete
start = Timer
StartTicks 0
Do : Loop Until is_complete
Print Abs(Timer - start - 20) < 3
StartTicks 1
Print is_complete
Interrupt
Print is_complete
Interrupt 0
Interrupt
Print is_complete

Sub Complete
  Inc is_complete
End Sub

Sub PrintChecksum
  Checksum sum
  Print " "; Hex$(sum)
End Sub

#Include "call_table.inc"
