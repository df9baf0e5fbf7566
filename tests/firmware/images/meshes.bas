' DRAW3D projects, sorts and lights faces in 32-bit floating point.
#Include "probe.inc"
Dim Float vertices(2, 7) = (-14,14,-14, 14,14,-14, 14,-14,-14, -14,-14,-14, -14,14,14, 14,14,14, 14,-14,14, -14,-14,14)
Dim counts(5) = (4, 4, 4, 4, 4, 4), edges(5) = (6, 6, 6, 3, 4, 6), fills(5) = (0, 1, 2, 3, 4, 5)
Dim corners(23) = (0,1,2,3, 1,5,6,2, 0,4,5,1, 5,4,7,6, 2,6,7,3, 0,3,7,4)
Dim colours(6) = (RGB(Blue), RGB(Green), RGB(Yellow), RGB(Cyan), RGB(Red), RGB(Magenta), RGB(White))
RunProbes 12
RunProbes 16

Sub RunProbes depth
  DrawPatterns depth
  CreateCube 1 : Draw3D Show 1, 3, -2, 200 : PrintBounds
  PrintChecksum "unrotated"
  CreateCube 0 : RotateCube 3.1 : Draw3D Show 1, -6, 3, 251, 1 : PrintBounds
  PrintChecksum "wireframe"
  CreateCube 1 : RotateCube 1.6 : Draw3D Light 1, -34, -200, 0, 45 : Draw3D Set Flags 1, 8, 0, 6
  Draw3D Show 1, -2, -4, 229 : PrintBounds
  PrintChecksum "lit"
  CreateCube 1 : RotateCube 0.7 : Draw3D Light 1, 10, 20, 0, 80 : Draw3D Set Flags 1, 8, 0, 6
  Draw3D Show 1, 0, 0, 229
  PrintChecksum "overflowing light"
  CreateCube 1 : RotateCube 0.4 : Draw3D Reset 1 : RotateCube 2 : Draw3D Set Flags 1, 2, 0, 3
  Draw3D Show 1, 1, 1, 240, 0, 1 : PrintBounds
  PrintChecksum "accumulated, red"
End Sub

Sub CreateCube is_filled
  Draw3D Close All
  Draw3D Camera 1, 186, 6, -9, 128, -96
  If is_filled Then
    Draw3D Create 1, 8, 6, 1, vertices(), counts(), corners(), colours(), edges(), fills()
  Else
    Draw3D Create 1, 8, 6, 1, vertices(), counts(), corners(), colours(), edges()
  EndIf
End Sub

Sub RotateCube radians!
  Local Float quaternion(4)
  Math Q_Create radians!, 4, 3, 2, quaternion()
  Draw3D Rotate quaternion(), 1
End Sub

Sub PrintBounds
  Print Draw3D(XMin 1); Draw3D(XMax 1); Draw3D(YMin 1); Draw3D(YMax 1); Draw3D(Distance 1)
End Sub
