' Parts are joined left to right, so the overflow comes before the bad subscript.
Dim r$(1), s$ = Space$(250)
s$ = s$ + "a" + "b"
On Error Skip
s$ = s$ + "cdef" + r$(9)
Print Mm.ErrMsg$; Len(s$); Right$(s$, 3)
