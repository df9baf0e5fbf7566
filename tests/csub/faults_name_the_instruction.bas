' Whatever would hang a board is an error that a program can trap.
#Include "../try.inc"
#Include "hazards.inc"
Dim Integer value, code(1)

Try "LoadWord 0, value"
Try "LoadWord &H70000000"
Try "StoreWord &H080002A0, 1"
Try "StoreWord &H2407FFFE, 1"
Try "CopyLong &H24000002, value"
Try "value = Jump(0)"
Try "value = Jump(&H70000001)"
Try "value = Recurse(100000)"
Try "PrintAt 16"
Try "Undefined()"
Try "Unfinished()"
Try "Misplaced()"
Try "Empty()"
code(0) = &HDE01
Try "value = Jump(Peek(VarAddr code()) + 1)"

Print "The stack is whole again:"; Recurse(1000)
Try "CallBasic " + Chr$(34) + "Missing" + Chr$(34)
Try "Again"
InstallHook 0
Try "Pause 5"
Pause 5

Sub Again
  On Error Abort
  Static Integer depth
  Inc depth
  If depth < 90 Then CallBasic "Again" Else Print "Nested"; depth;
End Sub

CSub Undefined
  00000000 DEFEBF00
End CSub

CSub Unfinished
  00000000 BF00BF00
End CSub

CSub Misplaced
  00001000 47704770
End CSub

CSub Empty
End CSub
