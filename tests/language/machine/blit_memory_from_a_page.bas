' A picture of 2x1 pixels, black and then white.
page1% = Mm.Info(Page Address 1)
Poke Word page1%, &H10002 : Poke Byte page1% + 4, &HF0
Blit Memory page1%, 100, 100
Pixel Fast 102, 100, Rgb(Red)
Print Hex$(Pixel(100, 100)), Hex$(Pixel(101, 100)), Hex$(Pixel(102, 100))
