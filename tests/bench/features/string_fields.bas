' FIELD$ and MID$ as a target.
CONST PASSES = 200000
s$ = "alpha, beta, gamma, delta"
FOR i% = 1 TO PASSES
  t$ = FIELD$(s$, 1 + i% MOD 4)
  MID$(t$, 1, 1) = "x"
  INC n%, LEN(t$)
NEXT i%
