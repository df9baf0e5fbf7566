' Loops left by GOTO are replaced when they start again, so the stack never fills.
again:
Do
  Do
    Inc n
    If n < 500 Then GoTo again
    Exit Do
  Loop
  Exit Do
Loop
Print n
