' Expected output: worked out by hand from the firmware 8 manual.
If MM.CmdLine$ = "" Then End "Run , again"
n = 42 : repeat$ = "Print n : End repeat$"
Print MM.CmdLine$
End repeat$
