' Brackets after the name given to CALL are ignored.
Call "Greet()"
Print Call("Twice%()", 4)

Sub Greet
  Print "hello"
End Sub

Function Twice%(n%)
  Twice% = 2 * n%
End Function
