' The edges of the string and long string builtins.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
Dim s$ = "four", k%, a(2), b(3), text%(2)
LongString Append text%(), "planet"
On Error Ignore
Print Instr(0, "abc", "b");
Report
Print Instr(-1, "abc", "b");
Report
Print String$(3, "");
Report
Print String$(3, 256);
Report
Print Val("0x10"); Val(" -0X1.8p1"); Val("0xg");
Report
Mid$(s$, 1, 9) = "x"
Report
Mid$(s$, 3, 3) = "x"
Report
Mid$(s$, 0) = "x"
Report
LMid(text%(), 5) = "KING"
Report
Print LGetStr$(text%(), 1, LLen(text%()));
Report
LMid(text%(), 1, 7) = "x"
Report
LMid(text%(), 1, 1) = "abcdefghijkl"
Report
LongString Trim text%(), 7
Report
Print LGetStr$(a(), 1, 1);
Report
Print Math(Sum k%);
Report
Print Math(Sum 1);
Report
Math Scale a(), 2, b()
Report
Math C_Add a(), a(), b()
Report

Sub Report
  Print "|"; Mid$(MM.ErrMsg$, Instr(MM.ErrMsg$, ":") + 1)
  On Error Clear
End Sub
