' Shifting the letters of a sentence, one character at a time.
text$ = "THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG"
FOR pass = 1 TO 60000
  out$ = ""
  FOR i = 1 TO LEN(text$)
    c$ = MID$(text$, i, 1)
    IF c$ >= "A" AND c$ <= "Z" THEN c$ = CHR$((ASC(c$) - 65 + pass) MOD 26 + 65)
    out$ = out$ + c$
  NEXT i
  total = total + ASC(out$)
NEXT pass
answer% = total : PRINT STR$(answer%)
