' EXIT DO followed by other text ends the loop first, so an ignored error resumes at its LOOP.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
On Error Ignore
Do
  Inc pass_count
  If pass_count > 3 Then End
  Exit Do 1
  Print "after EXIT"
Loop
Print pass_count; " "; Mid$(MM.ErrMsg$, Instr(MM.ErrMsg$, ": ") + 2, 26)
