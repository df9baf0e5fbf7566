Sprite Close All()
Mode 1,8
Box 10, 10, 5, 5
Pixel Fill 12, 12, RGB(Red)
Print Hex$(Pixel(12, 12)); " "; Hex$(Pixel(20, 20))
Mode 1,16
Print Mm.Info(Mode)
