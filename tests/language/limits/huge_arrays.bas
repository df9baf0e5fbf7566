On Error Skip
Dim a(100000, 100000, 100000)
Print Mm.ErrMsg$
On Error Skip
Dim b$(200000)
Print Mm.ErrMsg$
Dim c(2000000)
Print Bound(c())
