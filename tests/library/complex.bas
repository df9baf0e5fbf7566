' A complex number is two single-precision floats in one integer. Worked by hand.
a% = Math(C_Cplx 3, 4) : b% = Math(C_Cplx 1, -2)
Print Hex$(a%); Math(C_Mod a%)
show Math(C_Mul a%, b%)
show Math(C_Div a%, b%)
show Math(C_Sqrt a%)
show Math(C_Conj Math(C_Add a%, b%))

Sub show z%
  Print Math(C_Real z%); Math(C_Imag z%)
End Sub
