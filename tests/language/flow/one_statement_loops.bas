' Such a loop goes round by itself, but must still see ticks, errors and its own counter change.
Dim a(10), wide%(50000)
For i = 1 To 10 : i = i + 2 : Next
Print i
For i = 10 To 0 Step -2.5 : a(i) = i : Next i
Print a(10); a(8); a(5); a(3); i
On Error Ignore
For k% = 8 To 12 : a(k%) = 1 : Next
On Error Abort
Print a(10); k%; " "; Mm.ErrMsg$
SetTick 5, Watch
For k% = 0 To 50000 : wide%(k%) = ticks% : Next
Print wide%(0); wide%(50000) > 10; wide%(50000) >= ticks% - 1
Sub Watch
  Inc ticks%
End Sub
