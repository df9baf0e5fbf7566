' Diagonal scrolls, and the stacking order and state of sprites.
#Include "probe.inc"
RunProbes 8
RunProbes 16

Sub RunProbes depth
  DrawPatterns depth
  Page Scroll 5, 4, -3, -1
  PrintChecksum "unchanged strips"
  ShowSprites : Sprite ScrollR 4, 4, 50, 40, 6, -3
  PrintChecksum "region"
  ShowSprites : Sprite ScrollR 4, 4, 50, 40, -7, 5
  PrintChecksum "region, back"
  ShowSprites : Sprite Show Safe 3, 22, 12, 0
  PrintChecksum "new safe sprite"
  ShowSprites : Sprite Show 3, 30, 20, 1 : Sprite Show Safe 3, 31, 21, 1, 1, 1
  Print Sprite(C, 3)
  PrintChecksum "safe on top"
  ShowSprites : Sprite Write 2, 30, 25, 5 : Sprite Move
  PrintChecksum "write sets the flip"
  ShowSprites : Sprite Next 2, 40, 30 : Sprite Scroll 0, 0
  PrintChecksum "empty scroll"
  ShowSprites : Sprite Hide All
  Print Sprite(X, 2); Sprite(L, 2); Sprite(T, 2); Sprite(C, 2); Sprite(D, 1, 2)
  Sprite Restore
  PrintChecksum "hidden"
End Sub

Sub ShowSprites
  Local n
  Sprite Close All
  For n = 1 To 3 : Sprite Read n, n * 12, n * 7, 20, 16, 3 : Next
  Sprite Show 1, 10, 10, 0 : Sprite Show 2, 25, 15, 1
End Sub
