' A missing right operand is 0, a number is any run of digits, points and exponents, and CASE IS
' starts an expression.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
a = 3
Print a == 3; a == 0; 2 ** 3; 1 >< 2; 7 Or And 5
Print 1.2.3; .; 1..; 2E; 1E2.5; 1E+; 1E2E3
For a = 0 To 1
  Select Case 5
    Case Is > 1 And a
      Print "both"
    Case > 9 Or 1
      Print "either"
  End Select
Next
