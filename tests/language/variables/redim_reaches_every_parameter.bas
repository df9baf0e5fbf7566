' The first callers of a routine get aliases and later ones copies. Both follow REDIM.
Dim a(1), b(1), c(1), d(1), e(1), f(1)
Outer a(), "a" : Outer b(), "b" : Outer c(), "c" : Outer d(), "d" : Outer e(), "e" : Outer f(), "f"
Sub Outer p(), name$
  Inner p(), (name$)
  Print Bound(p()); Eval(name$ + "(20)")
End Sub
Sub Inner q(), name$
  Execute "Redim Preserve " + name$ + "(20)"
  q(20) = 5
End Sub
