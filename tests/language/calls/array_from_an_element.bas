' An element given for an array parameter is where that array starts.
Dim a(4) = (10, 11, 12, 13, 14)
Show a(2)
First a()
Print a(0)
Sub Show p()
  Print p(0); p(2); Bound(p())
End Sub
Sub First x
  x = 99
End Sub
