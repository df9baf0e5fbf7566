' MM.INFO reports the options and the firmware.
#Include "../try.inc"
Option Default Integer : Option Base 1 : Option Angle Degrees
Print Mm.Info(Option Default); Mm.Info(Option Base 0); Mm.Info$(Option Angle); Mm.Info(Option Explicit)
Print Mm.Ver; " "; Mm.Info(Device X); Mm.Info(CpuSpeed)
Print Mm.Info(Current) = Mm.Info(Path) + "information.bas"; Mm.Info(Free Space) <= Mm.Info(Disk Size)
Try "Option Baudrate 9600"
Try "Option Frobnicate"
Try "x = Mm.Info(Frobnicate)"
