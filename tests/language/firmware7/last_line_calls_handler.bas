' Expected output: worked out by hand from the firmware 8 manual.
Sub MM.End
  Local a(3)
  Print "handler"
End Sub
Print "main"
