' Additions of firmware 6.00: bits, bytes, flags, TRIM$ and patterns.
n% = 0 : s$ = "cat"
Bit(n%, 63) = 1 : Byte(s$, 1) = 98 : Flag(2) = 1
Print Hex$(n%); Bit(n%, 63); " "; s$; Byte(s$, 2); Mm.Flags
Flags = 3
Print Flag(1); Flag(2)
Print "["; Trim$("  a  "); "|"; Trim$("-+a+-", "+-", R); "|"; Trim$("  a  ", , B); "]"
Print Instr("width=640;", "\d+", size); size; Instr(8, "width=640;", "^x", size); size
