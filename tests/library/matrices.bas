' MATH on matrices and vectors, whose first subscript is the column. Worked by hand.
#Include "../try.inc"
Dim a(2, 1) = (1, 2, 3, 4, 5, 6), t(1, 2), p(1, 1), i(1, 1)
Math M_Transpose a(), t()
Math M_Mult a(), t(), p()
Math M_Print p()
Math M_Inverse p(), i()
Print Math(M_Determinant p()); i(0, 0) * 54; i(1, 0) * 54; i(1, 1) * 54
Dim v(2) = (2, 3, 6), w(2) = (1, 0, 0), u(2), r(1)
Math V_Mult a(), v(), r()
Math V_Print r()
Math V_Cross v(), w(), u()
Print u(0); u(1); u(2)
Math V_Normalise v(), u()
Print u(0) * 7; u(2) * 7
Dim n%(1) = (10, 255)
Math V_Print n%(), Hex
Dim s(2, 2) = (1, 2, 3, 4, 5, 6, 7, 8, 9), s2(2, 2)
Print Math(M_Determinant s())
Try "Math M_Inverse s(), s2()"
Try "Math M_Mult a(), a(), p()"
Try "Math V_Normalise n%(), r()"
