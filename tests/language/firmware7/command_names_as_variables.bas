' Expected output: worked out by hand from the firmware 8 manual.
print = 1 : next = 2 : loop = 3 : dim = 4 : return = 5 : sub = 6 : box = 7 : end = 8
For i = 1 To 2
  next = next + 10
Next
If print Then input = 9
Print print; next; loop; dim; return; sub; box; end; input
Select Case 2
  Case = 2 : Print "case"
End Select
rem = 1 : Print "remark"
