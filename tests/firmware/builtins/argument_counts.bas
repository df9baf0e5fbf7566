' Calls with too few or too many arguments.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
Dim a(2), b(2), text%(4)
On Error Ignore
Print Sin(0, 1 / 0);
Report
Print Len("ab", "c");
Report
Print Chr$(65, 1, 2);
Report
Cls 0, 1
Report
Play Stop, 1
Report
Text 1, 1, "a", "LT", 1, 1, 5, 0, 1
Report
Text 1, 1, "a", "LT", 1, 1, 5, 0, 1, 1
Report
Text 1, 1
Report
Box 1, 1, 9, 9, 1, 5, 6, 1
Report
Box 1, 1, 9
Report
Print Left$("ab");
Report
Print Left$("ab", 1, 1);
Report
Print Atan2(1);
Report
Print Format$();
Report
Print Math(Sum a(), 1);
Report
Print Math(Sum);
Report
Math Scale a(), 2
Report
Print LLen(text%(), 1);
Report
Poke Byte 1, 2, 3
Report
Pulse 13
Report
Pause
Report

Sub Report
  Print "|"; Mid$(MM.ErrMsg$, Instr(MM.ErrMsg$, ":") + 1)
  On Error Clear
End Sub
