' The firmware's line reader keeps every key's code, but echoes only printable characters.
' test: --keys 100:a,200:left,300:f1,400:b,500:enter
LINE INPUT a$
PRINT LEN(a$); ASC(MID$(a$, 2))
