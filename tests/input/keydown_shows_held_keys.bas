' test: --keys 100-500:left,200-400:ctrl+enter,600-600:space
' The last tap has no length, and a game polling once a frame still sees it.
Pause 300
Print KeyDown(0); KeyDown(1); KeyDown(2); KeyDown(3); KeyDown(7); Len(Inkey$)
Pause 250
Print KeyDown(0)
Do : Pause 33 : Loop Until KeyDown(0)
Print KeyDown(1)
