On Error Ignore
Clash 1 : Print Mm.ErrMsg$
Broken 1 : Print Mm.ErrMsg$
Option Default None
Print Untyped(1) : Print Mm.ErrMsg$
Clash 1, 2 : Print Mm.ErrMsg$
Sub Clash(p$ As Integer)
End Sub
Sub Broken(1 +)
End Sub
Function Untyped(p%)
End Function
