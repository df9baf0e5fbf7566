' 100 samples at 1000 a second, and 100 levels at 500.
Dim volts(99), levels%(99)
volts(99) = 1
ADC Open 1000, 7, , , Done
Timer = 0
ADC Start volts()
DAC Start 500, levels%(), , Done
Print MM.Info(Sound)
Pause 300
DAC 1, 1.5
Print volts(99); Pin("DAC1")

Sub Done
  Print Cint(Timer / 10) * 10
End Sub
