' The calling convention of CSUBs and CFUNCTIONs, and RunBasicSub.
Option Console Serial
Dim Integer result, n = 7, a(3) = (10, 11, 12, 13), depth
Dim Float x = 1.5
Dim names$(2) Length 5 = ("one", "two", "three")
Const LIMIT = 9

Print "-- ten arguments, null if absent"
SumAll result, 1, 2, 3, 4, 5, 6, n, 8, LIMIT : Print result
SumAll(result, 1, 2) : Print result

Print "-- an untyped expression keeps its type"
CopyBits result, 1.0 : Print Hex$(result)
CopyBits result, n + 1 : Print result
CopyBits result, "AB" : Print Hex$(result)
CopyBits result, Val("3") : Print result

Print "-- arrays, elements and implicit variables"
CopyBits result, a() : Print result
CopyBits a(1), a(3) : Print a(1)
CopyBits fresh%, 5 : Print fresh%
CopyElement text$, names$(), 12 : Print text$

Print "-- listed types convert expressions"
Convert result, 2.6, 3, "abcd" : Print result
Convert result, (n), x, text$ : Print result; n
Convert result, n, x, text$ : Print result; n

Print "-- a kept pointer"
KeepPointer a(2) : IncrementKept() : IncrementKept() : Print a(2)
Print UseLocals(4)

Print "-- CFUNCTION"
Print Product(3000000000, -5); Quotient(10000000000000, 7)
Print Product(Product(2, 3), Product(4, 5))
Print Third(1)
Print Reversed("abc") + Reversed(names$(2))

Print "-- RunBasicSub"
CallBasic "NEST", 2
CallBasic "SHOW 5" + Chr$(0) + "SHOW", 1
Call "CopyBits", result, 77 : Print result

Print "-- errors"
On Error Skip : Convert result, x, x, text$
PrintError
On Error Skip : Convert result, "a", x, text$
PrintError
On Error Skip : IncrementKept
PrintError
On Error Skip : SumAll result, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
PrintError
On Error Skip : RaiseError()
PrintError
On Error Skip : Product 1, 2
PrintError
On Error Skip : result = CopyBits(n, n)
PrintError

Sub PrintError
  Print Mid$(MM.ErrMsg$, Instr(MM.ErrMsg$, ":") + 2)
  On Error Clear
End Sub

Function UseLocals(parameter%) As Integer
  Local Integer copy
  CopyBits copy, parameter%
  CopyBits UseLocals, copy
End Function

Sub Nest
  Local Integer level
  Inc depth
  CopyBits level, depth
  If depth < 3 Then CallBasic "NEST", 1
  Print level;
  Inc depth, -1
  If depth = 0 Then Print
End Sub

Sub Show value
  Print "show"; value
End Sub

#Include "calls.inc"
