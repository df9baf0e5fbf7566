' One cube three times: in colours, as a wire frame with its far edges, and lit.
' The first is shown twice, and only its second place remains.
DIM FLOAT corners(2, 7) = (-1,1,-1, 1,1,-1, 1,-1,-1, -1,-1,-1, -1,1,1, 1,1,1, 1,-1,1, -1,-1,1)
DIM INTEGER counts(5) = (4, 4, 4, 4, 4, 4)
DIM INTEGER faces(23) = (0,1,2,3, 1,5,6,2, 5,4,7,6, 4,0,3,7, 4,5,1,0, 3,2,6,7)
DIM INTEGER inks(6), edges(5) = (6, 6, 6, 6, 6, 6), fills(5) = (0, 1, 2, 3, 4, 5), i
inks(0) = RGB(RED) : inks(1) = RGB(GREEN) : inks(2) = RGB(BLUE) : inks(3) = RGB(ORANGE)
inks(4) = RGB(CERULEAN) : inks(5) = RGB(MAGENTA) : inks(6) = RGB(WHITE)
' A turn of 40 degrees about (-1, 1, 0). The magnitude scales the cube by its square.
DIM FLOAT turn(4) = (0.93969, -0.24184, 0.24184, 0, 6)
DRAW3D CREATE 1, 8, 6, 1, corners(), counts(), faces(), inks(), edges(), fills()
DRAW3D CREATE 2, 8, 6, 1, corners(), counts(), faces(), inks(), edges()
DRAW3D CREATE 3, 8, 6, 1, corners(), counts(), faces(), inks(), edges(), edges()
DRAW3D CAMERA 1, 400
DRAW3D ROTATE turn(), 1, 2, 3
DRAW3D SHOW 1, -110, -70, 500
DRAW3D SHOW 1, -120, 60, 500
DRAW3D WRITE 2, 0, 0, 500, 1
DRAW3D LIGHT 3, -300, 400, 0, 50
DRAW3D SET FLAGS 3, 8, 0, 6
DRAW3D SHOW 3, 120, -60, 500
