' Slicing, joining and comparing.
CONST PASSES = 200000
s$ = "the quick brown fox jumps over the lazy dog"
FOR i% = 1 TO PASSES
  t$ = MID$(s$, 1 + i% MOD 30, 8) + LEFT$(s$, 3) + RIGHT$(s$, 4)
  IF UCASE$(t$) > "M" THEN INC n%, INSTR(s$, "lazy")
NEXT i%
