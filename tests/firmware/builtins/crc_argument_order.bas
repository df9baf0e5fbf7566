' MATH(CRC) checks its count, then its data, then the other arguments.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
bytes$ = "abc"
On Error Skip
Print Math(CRC12 bytes$, -7, -1)
Print Mid$(MM.ErrMsg$, Instr(MM.ErrMsg$, ": ") + 2)
On Error Skip
Print Math(CRC16 bytes$, 10, -1)
Print Mid$(MM.ErrMsg$, Instr(MM.ErrMsg$, ": ") + 2)
On Error Skip
Print Math(CRC16 bytes$, 3, -1)
Print Mid$(MM.ErrMsg$, Instr(MM.ErrMsg$, ": ") + 2)
