' A host with 32-bit addresses must not truncate 2^32 + 1 to 1.
Dim a(3), g(1, 1), s$(3)
n% = 2 ^ 32 + 1
On Error Skip
Print a(n%)
Print Mm.ErrMsg$
On Error Skip
Print g(1, n%)
Print Mm.ErrMsg$
On Error Skip
Print s$(n%)
Print Mm.ErrMsg$
Select Case n%
  Case 0 : Print "zero"
  Case 1 : Print "one"
  Case 2 : Print "two"
  Case 3 : Print "three"
  Case 4 : Print "four"
  Case Else : Print "other"
End Select
