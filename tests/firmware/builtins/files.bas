' File numbers, SEEK and the parent of the root.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
On Error Ignore
ChDir ".."
Report
Print Cwd$;
Report
Close #0
Report
Close #1
Report
Seek #2, 1
Report
Open "d.txt" As #1
Report
Open "d.txt" For Output As #1
Report
Print Len(Input$(1, #1));
Report
Seek #1, -1
Report
Close #1
Report
Open "caf" + Chr$(130) For Output As #1 : Close #1
Print Len(Dir$("caf*")); Asc(Right$(Dir$("caf*"), 1));
Report
Print MM.Info(FileSize "CAF" + Chr$(144));
Report

Sub Report
  Print "|"; Mid$(MM.ErrMsg$, Instr(MM.ErrMsg$, ":") + 1)
  On Error Clear
End Sub
