' Runs a statement, and prints its error without the place.
Sub Try statement$
  On Error Ignore
  Execute statement$
  On Error Abort
  Print Mid$(MM.ErrMsg$, Instr(MM.ErrMsg$, ":") + 2)
End Sub
