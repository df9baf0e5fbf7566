' Expected output: worked out by hand from the firmware 8 manual.
' test: --error "in line 7: Dimensions"
Option Base 1
Dim a(1)
a(1) = 4
Print a(1); Bound(a())
Dim b(0)
