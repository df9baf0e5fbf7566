' Once the first test has decided a chain, the others still fail and call as if they were needed.
#Include "../../try.inc"
Dim a(3), b%(1), g(1, 1), s$(1), i = 2, zero%, calls%

Try "If i = 0 And a(i) > 0 And a(i + 1) > 0 Then Error"
Try "If i = 0 And a(i) > 0 And b%(i) > 0 Then Error"
Try "If i = 2 Or a(i) > 0 Or g(1, i) > 0 Then zero% = 0"
Try "If i = 0 And a(i) > 0 And 1 \ zero% > 0 Then Error"
Try "If i = 0 And a(i) > 0 And s$(i) > s$(0) Then Error"
If i = 0 And Count%() > 0 And Count%() > 0 Then Error
Print calls%

' Here a(i) exists when it is first read, and not when it is read again.
Try "If a(i) + Move%() > 9 And a(i) > 0 And a(i) < 5 Then Error"

For n% = 0 To 7
  x% = n% And 4 : y% = n% And 2 : z% = n% And 1
  Print Str$(x% > 0 And y% > 0 And z% > 0) Str$(x% > 0 Or y% > 0 Or z% > 0);
  Print Str$(x% > 0 And y% > 0 Or z% > 0) Str$(x% > 0 And (y% > 0 Or z% > 0))
Next

Function Count%()
  Inc calls%
End Function

Function Move%()
  i = 4
End Function
