' An array holds a font of one 8x2 glyph, "A", whose top row is set.
Option Console Serial
Dim f%(1) = (&H00FF01410208, 0)
slot% = Mm.Info(Font Pointer 1)
own% = Peek(Word slot%)
Print own% = Mm.Info(Font Address 1), Peek(Word Mm.Info(Font Pointer 9))
Poke Word Mm.Info(Font Pointer 9), Peek(VarAddr f%())
Text 0, 0, "A", , 9
Print Hex$(Pixel(7, 0)), Hex$(Pixel(7, 1))
Poke Word slot%, Mm.Info(Font Address 3) : Font 1 : Print Mm.FontWidth
Poke Word slot%, own% : Font 1 : Print Mm.FontWidth
On Error Skip 2 : Poke Word slot%, 4 : Font 1 : Print Mm.ErrMsg$
