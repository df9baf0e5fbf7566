' Expected output: worked out by hand from the firmware 8 manual.
Dim a(0), s$(0) Length 5, m%(2, 0), n(0, 2)
a(0) = 1.5 : s$(0) = "abcde" : m%(2, 0) = 7 : n(0, 2) = 8
Print a(0); " "; s$(0); m%(2, 0); n(0, 2); Bound(a()); Bound(n(), 2)
Twice a()
Print a(0); Math(Sum a())
On Error Skip
a(1) = 0
Print MM.ErrNo > 0
' A program that traps errors still gets the error of firmware 5.
On Error Skip
Dim b(0)
Print Right$(MM.ErrMsg$, 10)
On Error Skip
x = Math(Chi n())
Print Right$(MM.ErrMsg$, 20)
Sub Twice values()
  Local copy(0)
  copy(0) = values(0)
  values(0) = 2 * copy(0)
End Sub
