' STRUCT(FIND) with a value and with a pattern.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
Type Pet
  label As String Length 12
  age As Integer
End Type
Dim pets(2) As Pet
Dim size%
pets(1).label = "goose" : pets(2).label = "moose" : pets(2).age = 3
On Error Ignore
Print Struct(Find pets().label, "o+s", , size%); size%;
Report
Print Struct(Find pets().label, "^m", 1, size%); size%;
Report
Print Struct(Find pets().label, "x", 0, size%); size%;
Report
Print Struct(Find pets().age, "x", 0, size%);
Report
Print Struct(Find pets().label, 1, 0, size%);
Report
Print Struct(Find pets().age, 3.5);
Report
Print Struct(Find pets().age, "3");
Report
Print Struct(Find pets().age, 3, 4);
Report

Sub Report
  Print "|"; Mid$(MM.ErrMsg$, Instr(MM.ErrMsg$, ":") + 1)
  On Error Clear
End Sub
