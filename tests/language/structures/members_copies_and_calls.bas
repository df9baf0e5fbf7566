Type Point
  x As Float
  y As Float
End Type
Type Shape
  name As String Length 8
  corner(2) As Point
  sides As Integer
End Type
Dim p As Point = (1, 2), q As Point, all(1) As Shape
q = p
q.x = 5
Print p.x; q.x; q.y
Move p
Print p.x; p.y
all(1).name = "tri" : all(1).corner(2) = Mid(p, q) : all(1).sides = 3
all(0) = all(1)
Inc all(0).corner(2).y
Print all(0).name; all(0).corner(2).x; all(0).corner(2).y; all(1).corner(2).y; all(0).sides
On Error Skip
p = all(0)
Print Mm.ErrNo
Sub Move a As Point
  Inc a.x, 10
End Sub
Function Mid(a As Point, b As Point) As Point
  Mid.x = (a.x + b.x) / 2
  Mid.y = (a.y + b.y) / 2
End Function
