' test: --error "in line 6: Divide by zero"
On Error Skip 2
If 1 Then x = 1 / 0
Print "covered"
On Error Skip
If 1 Then x = 1 / 0
