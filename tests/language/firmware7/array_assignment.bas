' Expected output: worked out by hand from the firmware 8 manual.
#Include "../../try.inc"
Type Pair
  x As Integer
  y As Integer
End Type
Dim a(5) = (0, 1, 2, 3, 4, 5), grid(2, 1), short(1), counts%(5)
Dim s$(1) Length 8 = ("one", "two"), t$(1) Length 8, u$(1) Length 9
Dim p(1) As Pair, q(1) As Pair
grid() = a() : a(5) = 9 : a() = a()
Print grid(2, 1); grid(0, 1); a(5)
t$() = s$()
Print t$(1)
p(1).y = 6 : q() = p()
Print q(1).y
Try "short() = a()"
Try "counts%() = a()"
Try "u$() = s$()"
Try "a() = a(1)"
Try "a() = absent()"
