#Include "../try.inc"

Try "Controller Classic Open"
Try "Wii Nunchuk Open 1"
Try "Controller Mouse Open 2"
Try "Controller Nunchuk Close"
Try "x = Classic(B)"
Try "x = Nunchuk(JX, 3)"
Try "x = Mouse(X)"
Controller Mouse Close
Print MM.Info(Option Mouse)
