' Long strings: editing, searching, printing and files.
#Include "../try.inc"
Dim a%(3), b%(3), tiny%(1)
LongString Load a%(), 11, "Hello World!"
LongString Replace a%(), "J", 1
LongString SetByte a%(), 4, Asc("y")
LongString Right b%(), a%(), 5
LongString LCase b%()
LongString Print a%();
LongString Print b%()
LMid(a%(), 2, 4) = "am"
Print LGetStr$(a%(), 1, 99); LGetByte(a%(), 0); LInStr(a%(), "[lr]+", , n); n
Open "longstring.tmp" For Output As #1
LongString Print #1, a%();
Close #1
Open "longstring.tmp" For Input As #1
Print LInput(b%(), #1, 20); LCompare(a%(), b%())
Close #1
Kill "longstring.tmp"
LongString Base64 Encode a%(), b%()
LongString Print b%()
Try "LongString Copy tiny%(), a%()"
Try "LongString Append tiny%(), Space$(9)"
' A length that a program has overwritten cannot reach outside the array.
tiny%(0) = 1e9
Print Len(LGetStr$(tiny%(), 1, 255))
