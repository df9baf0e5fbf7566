' The firmware holds a string variable by address and any other string as a copy.
Type Item
  label As String
End Type
Dim q$, r$(1)
Function Two() : q$ = "zzzz" : r$(1) = q$ : Two = 2 : End Function
Function Zs$() : q$ = "zzzz" : Zs$ = q$ : End Function
Function Make(t$) As Item : Make.label = t$ : End Function
Function Fresh$() : unset$ = "new" : Fresh$ = "!" : End Function
q$ = "a" : Print Right$(q$, Two())
r$(1) = "a" : Print Mid$(r$(1), Two() - 1)
q$ = "a" : Print q$ = Zs$()
q$ = "a" : Print Instr(q$, Zs$())
q$ = "a" : Print Left$(q$, Two()) = "a"
q$ = "abcd" : Print Len(Field$(Mid$(q$, 2), Two() - 1, "z"))
q$ = "abcd" : Print Choice(1, q$, "") < Zs$()
q$ = "abcd" : Print Right$(Left$(q$, 3), Two())
q$ = "abcd" : Print Eval("q$") < Zs$()
q$ = "abcd"
Select Case "b"
  Case Left$(q$, 1) To Zs$() : Print "in range"
End Select
Print Make("one").label + Make("two").label
Print unset$ + Fresh$()
