Print "second"
Sub Greet who$
  Print "hello "; who$
End Sub
