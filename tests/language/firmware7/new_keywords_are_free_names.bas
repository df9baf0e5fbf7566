' Expected output: worked out by hand from the firmware 8 manual.
mm.errline = 3 : noend = 4 : clamp = 5 : pool = 6
Print mm.errline; noend; clamp; pool
