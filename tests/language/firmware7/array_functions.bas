' Expected output: worked out by hand from the firmware 8 manual.
#Include "../../try.inc"
Dim Integer squares(3), one(0), calls, free, i
Dim m(1, 1) = (2, 0, 0, 4), inverse(3)
squares() = Square(4) : one() = Square(1)
Print squares(2); squares(3); one(0)
inverse() = Invert(m())
Print inverse(0); inverse(3)
squares() = Fibonacci(10)
Print squares(0); squares(1)
Execute "squares() = Square(4)"
calls = 0
Try "i = Square(4)"
Print calls
Try "squares() = Square(5)"
Try "inverse() = Square(4)"
Try "squares() = Scalar(1)"
On Error Skip
squares() = Square(-1)
Print MM.ErrMsg$
free = MM.Info(Heap)
For i = 1 To 100 : squares() = Square(4) : Next
Print free - MM.Info(Heap); Scalar(3)

Function Square(count) As Integer(count - 1)
  Local k
  Inc calls
  For k = 0 To count - 1 : Square(k) = k * k : Next
End Function
Function Invert(matrix()) As Float(Bound(matrix(), 1), Bound(matrix(), 2))
  Math M_Inverse matrix(), Invert()
End Function
Function Fibonacci(n) As Integer(3)
  Local Integer previous(3) = (1, 0, 0, 0)
  If n > 0 Then previous() = Fibonacci(n - 1)
  Fibonacci() = previous()
  Fibonacci(0) = previous(1) : Inc Fibonacci(1), previous(0)
End Function
' Firmware 5 ignores the bounds.
Function Scalar(n) As Integer(3)
  Scalar = n
End Function
