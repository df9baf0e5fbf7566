#Include "../try.inc"

' A switch joystick is active low, so an absent one is idle.
SetPin 35, Din, PullUp : SetPin 36, Din, PullDown : SetPin 37, IntL, Never, PullUp
Print Pin(35); Pin(36); Port(35, 3); Port(36, 1, 35, 1)
Pin(38) = 1
SetPin 38, Dout
Pulse 38, 10
Print Pin(38);
Pause 11
Print Pin(38);
Port(38, 1) = 0
Print Pin(38)
Timer = 0
Print Pulsin(35, 0); Cint(Timer)
Print MM.Info(Pin 1); ", "; MM.Info(Pin 35); ", "; MM.Info(Pin 40)
Try "x = Pin(1)"
Try "x = Pin(40)"
Try "x = Port(37, 2)"
Try "Pulse 35, 1"
Try "SetPin 35, Din, Sideways"

Sub Never
  Print "an idle pin interrupted"
End Sub
