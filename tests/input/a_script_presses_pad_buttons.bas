' A script that names a pad's button plugs the pad in. Right is bit 6 of CLASSIC(B), and A bit 11.
' test: --keys 100-400:pad-right,200-300:pad-a+pad-right,600-800:pad-left+pad-a
CONTROLLER CLASSIC OPEN
FOR t = 50 TO 450 STEP 100
  PAUSE t - TIMER
  PRINT CLASSIC(B)
NEXT
CONTROLLER CLASSIC CLOSE
CONTROLLER NUNCHUK OPEN
PAUSE 250
PRINT NUNCHUK(JX); NUNCHUK(Z); NUNCHUK(C)
