' Expected output: worked out by hand from the firmware 8 manual.
' test: --error "in line 14: Divide by zero"
Print MM.ErrLine; " "; MM.Info(Line)
On Error Skip
x = 1 / 0
Print MM.ErrLine
On Error Skip
Execute "x = Sqr(-1)"
Print MM.ErrLine
On Error Clear
Print MM.ErrLine
On Error Ignore
On Error Restart
x = 1 / 0
