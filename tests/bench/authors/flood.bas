' Breadth-first search with a circular queue, over a grid that is stored in one dimension.
size = 64
Dim cells(size * size), queue(1023), dx(3), dy(3)
dx(0) = 1 : dx(1) = -1 : dy(2) = 1 : dy(3) = -1
For pass = 1 To 200
  For i = 0 To size * size - 1
    cells(i) = -((i * 37 + pass) Mod 11 = 0)
  Next i
  head = 0 : tail = 1 : queue(0) = size * 32 + 32 : cells(queue(0)) = 1
  Do While head <> tail
    here = queue(head)
    head = (head + 1) Mod 1024
    x = here Mod size
    y = here \ size
    For d = 0 To 3
      nx = x + dx(d) : ny = y + dy(d)
      If nx >= 0 And nx < size And ny >= 0 And ny < size Then
        If cells(ny * size + nx) = 0 Then
          cells(ny * size + nx) = cells(here) + 1
          queue(tail) = ny * size + nx
          tail = (tail + 1) Mod 1024
        EndIf
      EndIf
    Next d
    total = total + cells(here)
  Loop
Next pass
Print Str$(Int(total))
