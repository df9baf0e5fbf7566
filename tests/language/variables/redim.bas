Dim a%(2) = (1, 2, 3)
ReDim Preserve a%(4)
Print Bound(a%()); a%(2); a%(4)
ReDim a%(1)
Print Bound(a%()); a%(1)
Dim g(1, 1)
On Error Skip
ReDim Preserve g(2, 1)
Print Mm.ErrNo
