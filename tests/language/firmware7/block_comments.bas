' Expected output: worked out by hand from the firmware 8 manual.
/*
#Include "absent.inc"
Sub Show
  /* nested */
  Print "*/"
*/ Print "comment"
Show
Print "/* text */"; MM.Info(Line)
End
/* Not a comment, and never reached, as in firmware 5
   because its closing marker does not start a line */
Sub Show
  /* one line */
  /*
  Print "comment"
  */
  Print "shown"
End Sub
/* Never closed
