' MEMORY and the pointer forms of PEEK, on an array's own bytes. Worked by hand.
#Include "../try.inc"
Dim a%(3), b%(3)
p% = Peek(VarAddr a%())
Memory Set Short p%, &H1234, 3
Memory Copy p%, p% + 1, 6
Print Hex$(a%(0))
Memory Set Integer p%, 7, 2, 2
Memory Copy Integer p%, Peek(VarAddr b%(2)), 2, 2, 1
Math V_Print b%()
b%(0) = 1 : b%(1) = 18 : a%(0) = 0
Memory Pack b%(), a%(), 4, 4
Print Hex$(a%(0)); Peek(BP p%); Peek(BP p%); p% - Peek(VarAddr a%())
Memory Unpack a%(), b%(), 4, 1
Math V_Print b%()
Open "memory.tmp" For Output As #1
Memory Print #1, 3, a%()
Close #1
Print Mm.Info(FileSize "memory.tmp")
Load Data "memory.tmp", Peek(VarAddr b%(3))
Print Hex$(b%(3))
Kill "memory.tmp"
Dim names$(4) Length 12
h% = Peek(VarHeader names$())
Print Chr$(Peek(Byte h%)); Peek(Byte h% + 34); Peek(Word h% + 36)
Print Hex$(Peek(Word Peek(CFunAddr table) + 4))
Print Peek(CFunAddr "Table") = Peek(CFunAddr table)
Try "Poke Word p%, 0"
Try "Poke Byte 1, 0"
Try "Memory Set p%, 0, 2e9"

CSub table
  00000000 00000001 CAFEF00D
End CSub
