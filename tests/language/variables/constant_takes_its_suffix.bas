' A number is converted to the type that a constant's suffix asks for. A string is not.
#Include "../../try.inc"
Const ROUNDED% = 2.5, WIDENED! = 5000000
Print ROUNDED%; WIDENED!
Show 7.4
Show 8
Try "Const WRONG$ = 1"

Sub Show n
  Const WHOLE% = n
  Print WHOLE%
End Sub
