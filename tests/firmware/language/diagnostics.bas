' TAB on the first line, TRACE LIST, VARCNT in nested calls, and the words of a CSUB.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
Print "ab"; Tab(6); "c"
Trace List 2
Print "|"
Dim before
before = MM.Info(VarCnt)
Outer 1
Print Hex$(Peek(Word Peek(CFunAddr Table)))
End

Sub Outer p
  Local one, two
  Print Inner()
End Sub

Function Inner()
  Inner = MM.Info(VarCnt) - before
End Function

CSub Table
  00000000
  0000BEEF 0000CAFE
End CSub
