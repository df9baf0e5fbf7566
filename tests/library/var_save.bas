' VAR SAVE keeps variables over CLEAR, and VAR RESTORE brings them back.
Var Clear
Dim score% = 7, name$ = "Ada", table(2) = (1.5, 2.5, 3.5)
Var Save score%, table()
score% = 8
Var Save name$, score%
Clear
Dim table(2)
Var Restore
Print score%; name$; table(2)
Var Clear
score% = 0
Var Restore
Print score%
