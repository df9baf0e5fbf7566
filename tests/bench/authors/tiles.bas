' Moves actors over a tile map that is stored in one dimension.
Const W = 40, H = 30, TILE = 16, COUNT = 50
Dim level(W * H), px(COUNT), py(COUNT), vx(COUNT), vy(COUNT)
For y = 0 To H - 1
  For x = 0 To W - 1
    If x = 0 Or y = 0 Or x = W - 1 Or y = H - 1 Or (x * 7 + y * 13) Mod 23 = 0 Then level(y * W + x) = 1
  Next x
Next y
For i = 1 To COUNT
  px(i) = 40 + i * 9 : py(i) = 40 + i * 7
  vx(i) = 1 + (i Mod 4) / 2 : vy(i) = 1 + (i Mod 3) / 4
Next i
For frame = 1 To 40000
  For i = 1 To COUNT
    tx = Int((px(i) + vx(i)) / TILE)
    ty = Int(py(i) / TILE)
    If level(ty * W + tx) Then
      vx(i) = -vx(i) : bounces = bounces + 1
    Else
      px(i) = px(i) + vx(i)
    EndIf
    If level(Int((py(i) + vy(i)) / TILE) * W + Int(px(i) / TILE)) Then
      vy(i) = -vy(i) : bounces = bounces + 1
    Else
      py(i) = py(i) + vy(i)
    EndIf
  Next i
Next frame
Print Str$(Int(bounces))
