' Expected output: worked out by hand from the firmware 8 manual.
n = 1
Print Finish()
Function Finish()
  End "Print 0"
End Function
Sub MM.End
  Print "handler"; n
  End
  Print "not reached"
End Sub
