' The transform of 1, 2, 3, 4 is 10, -2+2i, -2, -2-2i. A filter leaves a constant alone.
#Include "../try.inc"
Dim s(3) = (1, 2, 3, 4), z(1, 3), out(3)
Math FFT s(), z()
Print z(0, 0); z(0, 1); z(1, 1); z(0, 2); z(1, 3)
Math FFT Inverse z(), out() : Print out(0); out(3)
Math FFT Magnitude s(), out() : Print out(0); out(1)
Math FFT Phase s(), out() : Print Deg(out(1))
Dim level(3) = (5, 5, 5, 5), x(6), y(6)
Math Sinc s(), level(), 4, 3, 0.25, x(), y() : Print x(1); y(0); y(3)
Math Sinc s(), level(), 4, 7, 3, 0.25, x(), y() : Print x(1); y(5)
Try "Math FFT Magnitude x(), y()"
