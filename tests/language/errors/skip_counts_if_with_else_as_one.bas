On Error Skip
If 1 Then x = 1 / 0 Else x = 2
Print Mm.ErrNo
