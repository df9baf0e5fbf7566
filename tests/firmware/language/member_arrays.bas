' One member of every element is an array for a builtin.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
Type Pair
  x As Int
  y As Float ignored
End Type
Type Bag
  items(2) As Integer
  tag As String Length 999
End Type
Dim Pair dots(2) = (1, 1.5, 2, 2.5, 3, 3.5)
Dim sums(2)
Print Math(Sum dots().x); Math(Max dots().y)
Math Scale dots().y, 2, dots().y
Math Set 7, dots().x
Math Add dots().y, 1, sums()
Print dots(0).x; dots(2).x; dots(0).y; dots(2).y; sums(1)
