Option VCC 3.3
Print Mm.Width; Mm.Height
Font 3 : Print Mm.Width; Mm.Height
