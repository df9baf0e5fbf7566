' test: --keys 100:a,200:ctrl+c,300:b,500:c
On Key AnyKey
On Key 3, CtrlC
Pause 400
On Key 0
Pause 200
Print "left waiting: "; Inkey$

Sub AnyKey
  Print "key "; Inkey$
End Sub

Sub CtrlC
  Print "Ctrl-C was swallowed"
End Sub
