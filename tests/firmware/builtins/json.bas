' The dialect of JSON. An apostrophe in a document stands for a double quote.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
Query "{'a':'x"+Chr$(9)+"y'}", "a"
Query "{'a':'20"+Chr$(176)+"C'}", "a"
Query "{'a':1,'a':2}", "a"
Query "{'a':007}", "a"
Query "{'a':1.}", "a"
Query "{'Name':1,'name':2}", "name"
Query "{'b':1e400,'a':1}", "a"
Query "{'a':[{'b':-.5}]}", "a[0].b"
Query "{'a':1,}", "a"
Query "{'a':+1}", "a"
Query "{'a':'\q'}", "a"
Query "{'a':'\u00e9\/'}", "a"
Query "{'a':{}}", "a"
Query "{'a':null} text", "a"

Sub Query text$, path$
  Local document%(8), index, value$
  For index = 1 To Len(text$)
    value$ = Mid$(text$, index, 1)
    LongString Append document%(), Choice(value$ = "'", Chr$(34), value$)
  Next
  value$ = ""
  On Error Clear
  On Error Skip
  value$ = JSON$(document%(), path$)
  For index = 1 To Len(value$) : Print Asc(Mid$(value$, index, 1)); : Next
  Print "|"; Mid$(MM.ErrMsg$, Instr(MM.ErrMsg$, ":") + 1)
End Sub
