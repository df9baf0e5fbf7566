Dim a(3) = (10, 11, 12, 13), g(1, 1) = (1, 2, 3, 4)
For x = -0.4 To 3.45 Step 0.95 : Print a(x); : Next : Print
x = 1.4999999 : y = 0.5
Print a(x); g(y, x)
x = -0.5
On Error Skip
Print a(x)
Print Mm.ErrMsg$
x = 1e15
On Error Skip
Print a(x)
Print Mm.ErrMsg$
