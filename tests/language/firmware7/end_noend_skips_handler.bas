' Expected output: worked out by hand from the firmware 8 manual.
Print "main"
End NoEnd
Sub MM.End
  Print "handler"
End Sub
