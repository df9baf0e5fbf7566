' Element-wise MATH, and how it rounds into integer arrays. Worked by hand.
#Include "../try.inc"
Dim a%(2) = (7, -8, 9), b%(2) = (2, 3, 4), c%(2), f(2) = (0.5, 1.5, 4.5), g(2)
Math Scale a%(), 0.5, c%() : Math V_Print c%()
Math Scale f(), 1, c%() : Math V_Print c%()
Math Add a%(), 1.5, c%() : Math V_Print c%()
Math Power b%(), 2, c%() : Math V_Print c%()
Math C_Mul a%(), b%(), c%() : Math V_Print c%()
Math C_Div a%(), b%(), c%() : Math V_Print c%()
Math C_Xor a%(), b%(), c%() : Math V_Print c%()
Math Shift a%(), -1, c%() : Math V_Print c%()
Math Shift a%(), -60, c%(), U : Math V_Print c%()
Math Window f(), 0, 100, g(), lo, hi
Print g(0); g(1); g(2); lo; hi
Math Interpolate f(), g(), 0.5, c%() : Math V_Print c%()
Dim s$(1, 1), r$(1) Length 3
Array Set "ab", s$()
Array Add s$(), "c", s$()
Array Slice s$(), 1, , r$()
Print r$(0); r$(1)
Math Set 0, b%()
Try "Math C_Div a%(), b%(), c%()"
Try "Math C_Add a%(), f(), c%()"
