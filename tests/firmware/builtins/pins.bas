' SETPIN options and I2C with nothing connected.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
On Error Ignore
SetPin 1, DOut
Report
SetPin 13, CIn, 9
Report
SetPin 13, FIn, 9
Report
SetPin 13, AIn, 9
Report
SetPin 31, AIn
Report
SetPin 31, CIn
Report
SetPin 31, 10
Report
SetPin 31, 8
Report
Print Port(0, 1);
Report
Print Pin("x");
Report
I2C Check 80
Report
I2C Open 100, 50
Report
I2C Open 400, 200
Report
I2C Check 128
Report
I2C Check 80
Report
Print MM.I2C <> 0;
Report
I2C Close
Report
I2C Close
Report

Sub Report
  Print "|"; Mid$(MM.ErrMsg$, Instr(MM.ErrMsg$, ":") + 1)
  On Error Clear
End Sub
