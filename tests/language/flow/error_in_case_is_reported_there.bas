' test: --error "in line 4: Divide by zero"
Select Case 2
  Case 1 : Print "one"
  Case 1 / 0 : Print "never"
End Select
