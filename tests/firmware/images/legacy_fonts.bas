' OPTION LEGACY changes the cells of fonts 1 and 3. The output is that of firmware 6.00.00b12.
Option Console Serial
Option Legacy On
PrintCells
Option Legacy Off
PrintCells

Sub PrintCells
  Local number
  For number = 1 To 4
    Font number
    Print MM.Info(FontWidth); MM.Info(FontHeight);
  Next
  Print
End Sub
