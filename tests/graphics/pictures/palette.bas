' All 256 entries. The last row has been changed to greys and shown; the row above it has been
' changed since MAP SET, which the screen does not yet know.
MODE 7, 8
FOR n = 0 TO 255 : BOX (n MOD 16) * 20, (n \ 16) * 15, 20, 15, 0, , MAP(n) : NEXT
FOR n = 0 TO 15 : MAP(240 + n) = RGB(n * 17, n * 17, n * 17) : NEXT
MAP SET
FOR n = 224 TO 239 : MAP(n) = 0 : NEXT
