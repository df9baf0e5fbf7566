SetTick 5, handler
On Error Skip 3
x = 1 / 0
Pause 6
y = Sqr(-1)
SetTick 0, 0
Print seen; " "; Mm.ErrMsg$
End
handler:
  seen = Mm.ErrNo + 100
  IReturn
