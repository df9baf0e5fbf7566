' Far more callers than get a frame of their own, so both ways of passing a reference are used.
Dim p(1), q(2), r(3), s(4), t(5), u(6)
Bump a, sa$, p() : Bump b, sb$, q() : Bump c, sc$, r()
Bump d, sd$, s() : Bump e, se$, t() : Bump f, sf$, u() : Bump f, sf$, u()
Print a; b; c; d; e; f; u(6); p(1)
Sub Bump n, word$, row()
  Inc n, Bound(row())
  word$ = word$ + "x"
  row(Bound(row())) = Len(word$)
End Sub
