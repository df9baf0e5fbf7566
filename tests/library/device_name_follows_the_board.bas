' A literal in the source does not change the name.
Print Mm.Device$; Mm.Device$ = "Colour Maximite 2"
