' The inner call must not disturb arguments that the outer one has already taken.
Print Pair(1, Pair(2, 3)); Pair(Pair(4, 5), 6)
Print Twice$("a") + Twice$(Twice$("b"))
Function Pair(a, b)
  Pair = a * 100 + b
End Function
Function Twice$(s$)
  Twice$ = s$ + s$
End Function
