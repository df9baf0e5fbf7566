' MATH() summaries. The correlation and chi-squared figures are SciPy's.
Dim a(7) = (2, 4, 4, 4, 5, 5, 7, 9), b(7) = (1, 3, 2, 5, 4, 6, 8, 7)
Print Math(SD a()); Math(Median a()); Math(Correl a(), b())
Print Math(Max b(), at%); at%; Math(Min b(), at%); at%
Dim t%(2, 1) = (10, 20, 30, 25, 15, 20)
Print Math(Chi t%()); Math(Chi_P t%())
Dim wave(6) = (-2, -1, 0.5, 2, 0, -2, -3)
Print Math(Crossing wave()); Math(Crossing wave(), 0, -1); Math(Crossing wave(), 9)
Option Angle Degrees
Print Math(Atan3 -1, 0); Math(Sinh 1)
