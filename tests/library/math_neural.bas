' Expected output: calculated by hand from the definitions in the firmware 8 manual.
#Include "../try.inc"
Dim a(3) = (-8, 0, 2, 800), b(3), short(1), n%(3) = (-9, 3, &H7FFFFFFFFFFFFFF1, 5), k%(3)
Math Clamp a(), -1.5, 1e300, b() : Print b(0); b(3)
Math Clamp a(), -1.5, 2.5, k%() : Print k%(0); k%(3)
Math Clamp n%(), 3.5, 1e300, k%() : Print k%(0); " "; Hex$(k%(2))
Math Sigmoid a(), b() : Print b(1); b(2); b(3)
Math Tanh a(), b() : Print b(1); b(2)
Math Softmax a(), b() : Print b(0); b(3)
Dim image(4, 2), kernel(1, 1) = (1, 10, 100, 1000), sums(3, 1), strided(1, 0), outer(3, 1)
For i = 0 To 14 : image(i Mod 5, i \ 5) = i Mod 9 : Next
Math Conv2D image(), kernel(), sums() : Print sums(0, 0); sums(3, 1)
Math Conv2D image(), kernel(), strided(), 2 : Print strided(0, 0); strided(1, 0)
Math Pool image(), 2, strided() : Print strided(0, 0); strided(1, 0)
Math Pool image(), 2, strided(), Average : Print strided(0, 0); strided(1, 0)
short(0) = 2 : short(1) = 3
Math V_Outer a(), short(), outer() : Print outer(0, 1); outer(3, 0)
Try "Math Clamp a(), 2, 1, b()"
Try "Math Clamp a(), 1, 2, short()"
Try "Math Sigmoid n%(), b()"
Try "Math Softmax a(), short()"
Try "Math V_Outer short(), a(), outer()"
Try "Math Conv2D kernel(), image(), sums()"
Try "Math Conv2D image(), kernel(), kernel()"
Try "Math Conv2D image(), kernel(), strided()"
Try "Math Pool image(), 4, strided()"
Try "Math Pool image(), 2, strided(), Median"
