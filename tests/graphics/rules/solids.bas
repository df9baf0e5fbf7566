' A point lands at W/2 + X * plane / Z across, and H/2 - 1 - Y * plane / Z down.
#INCLUDE "probes.inc"
MODE 7, 8
DIM FLOAT corners(2, 2) = (0,30,0, 20,0,0, -20,-30,0)
DIM INTEGER counts(1) = (3, 0), faces(2) = (0, 1, 2), inks(1) = (&HFFFFFF, 0), first(1)
DRAW3D CREATE 1, 3, 1, 1, corners(), counts(), faces(), inks(), first(), first()
Refused "DRAW3D SHOW 1, 0, 0, 200"                          ' prints "Camera position not defined"
DRAW3D CAMERA 1, 100
DRAW3D SHOW 1, 0, 0, 200
PRINT DRAW3D(XMIN 1) DRAW3D(XMAX 1) DRAW3D(YMIN 1) DRAW3D(YMAX 1)   ' prints " 150 170 104 134"
PRINT DRAW3D(X 1) DRAW3D(Y 1) DRAW3D(Z 1) DRAW3D(DISTANCE 1)        ' prints " 0 0 200 200"
PRINT HEX$(PIXEL(160, 119))                                 ' prints "FFFFFF"
Refused "DRAW3D RESTORE 1"                                  ' prints "Object 1 is not hidden"
DRAW3D HIDE 1 : PRINT HEX$(PIXEL(160, 119))                 ' prints "0"
DRAW3D RESTORE 1 : PRINT HEX$(PIXEL(160, 119))              ' prints "FFFFFF"
' Half a turn about Y shows its back, which is not drawn.
DIM FLOAT half(4) = (0, 0, 1, 0, 1)
DRAW3D ROTATE half(), 1 : DRAW3D SHOW 1, 0, 0, 200
PRINT HEX$(PIXEL(160, 119))                                 ' prints "0"
DRAW3D CLOSE 1
Refused "DRAW3D HIDE 1"                                     ' prints "Object 1 does not exist"
faces(2) = 3
Refused "DRAW3D CREATE 1,3,1,1,corners(),counts(),faces(),inks(),first()"   ' prints "3 is invalid (valid is 0 to 2)"
