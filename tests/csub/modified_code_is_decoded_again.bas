' Each function is `movs r0, #n` and `bx lr`, and Jump adds 1 to its result.
#Include "hazards.inc"
Dim Integer code(1), address = Peek(CFunAddr Constant)

Print Jump(address + 1);
Poke Byte address, 20
Print Jump(address + 1);
StoreWord address, &H4770201E
Print Jump(address + 1)

address = Peek(VarAddr code())
code(0) = &H47702028
Print Jump(address + 1);
code(0) = &H47702032
Print Jump(address + 1)

CSub Constant
  00000000 4770200A
End CSub
