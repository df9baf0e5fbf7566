' Each operator is compiled for many shapes of operand and statement. All must agree with the one
' dynamic node, which is what operands wrapped in EVAL get.
Const Q$ = Chr$(34)
Dim f = 2.5, g = -3, i% = 7, j% = 1, zero% = 0, k = 1.5, r, n%
Dim fa(3) = (0, 1.25, -7, 9), ia%(3) = (4, -2, 0, 5), grid%(1, 1) = (1, 2, 3, 4)
' EXECUTE binds a decimal literal as a variable, and an octal one as a constant.
Dim operands$(17) = ("&O3", "grid%(k-1,k-1)", "(f*f-g*k)", "(i% Mod &O4)", "(fa(j%)<k)", "f", "i%", "zero%", "3", "fa(j%)", "fa(k)", "ia%(j%)", "ia%(k+1)", "grid%(j%,zero%)", "(f*g)", "(i%*i%)", "(g<f)", "Abs(g)")
Dim operators$(18) = ("^", "*", "/", "\", " Mod ", "+", "-", "<<", ">>", ">>>", "<", ">", "<=", ">=", "<>", "=", " And ", " Or ", " Xor ")

For a = 0 To 17
  For b = 0 To 17
    For o = 0 To 18
      typed$ = operands$(a) + operators$(o) + operands$(b)
      dynamic$ = "Eval(" + Q$ + operands$(a) + Q$ + ")" + operators$(o) + "Eval(" + Q$ + operands$(b) + Q$ + ")"
      Select Case (a + b + o) Mod 3
        Case 0 : Compare "r = ", ""
        Case 1 : Compare "n% = (", ") - i%"
        Case 2 : Compare "If ", " Then r = 1 Else r = 2"
      End Select
    Next
  Next
Next
Print agreed; " agree,"; failed > 0; " with errors among them"

Sub Compare before$, after$
  Local first$ = Outcome$(before$ + typed$ + after$)
  If first$ = Outcome$(before$ + dynamic$ + after$) Then Inc agreed Else Print before$; typed$; after$; " gives "; first$
End Sub

Function Outcome$(statement$)
  r = 0 : n% = 0
  On Error Ignore
  Execute statement$
  On Error Abort
  Inc failed, Mm.ErrNo <> 0
  Outcome$ = Str$(r) + " " + Str$(n%) + " " + Mm.ErrMsg$
End Function
