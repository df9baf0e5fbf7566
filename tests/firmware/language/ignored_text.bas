' Text that the firmware never reads has no effect.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
Dim n(3) Length 5, wide As String Length 3, odd%$
Dim pair$(1) = ("p", "q") + junk
wide = "abcdef"
Print n(3); wide; odd%; pair$(1)
For i j = 1, 9 To 2, 9
  Print i;
  Continue For junk
  Print "not reached"
Next i ]
Print
If 0, junk Then Print "no" Else Print "comma ends a condition"
Select Case 2, junk
  Case 1, 2 junk, (
    Print "the rest of a CASE is not read after a match"
End Select junk
Do junk
  Inc count +
Loop Until count = 2, junk
Print count
GoSub first + 1
On 1 GoSub first junk, (1 +)
Restore items *
Read x;, y$ #
Print x; y$
Suffixes 2
Call "Both", (1), 2
Both(1, 2) * 3
Erase n$
End

first:
Print "label"
Return

items:
Data 4, "d" + "e"

Sub Suffixes(p%$)
  Print p%
End Sub

Sub Both(p As Float junk, q = 5) junk
  Print p; q
End Sub
