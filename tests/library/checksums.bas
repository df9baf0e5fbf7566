' The check values of CRC-8/SMBUS, CRC-12/UMTS, CRC-16/XMODEM and CRC-32; RFC 4648; FIPS 197.
s$ = "123456789"
Print Hex$(Math(CRC8 s$)); " "; Hex$(Math(CRC12 s$, , &H80F, , , 0, 1)); " "; Hex$(Math(CRC16 s$))
Print Hex$(Math(CRC32 s$, 9, , &HFFFFFFFF, &HFFFFFFFF, 1, 1))
s$ = "fooba"
Print Math(Base64 Encode s$, t$); t$; Math(Base64 Decode t$, u$); u$
Dim key%(15), plain%(15), secret%(15)
For i = 0 To 15 : key%(i) = i : plain%(i) = i * 17 : Next
Math AES128 Encrypt ECB key%(), plain%(), secret%()
Math V_Print secret%(), Hex
' With a zero message, the first block of both chained modes is the encrypted vector.
s$ = String$(16, 0)
Math AES128 Encrypt CBC key%(), s$, t$, plain%()
Math AES128 Encrypt CTR key%(), s$, u$, plain%()
Print Len(t$); t$ = u$; " "; Hex$(Asc(Mid$(t$, 17)))
Math AES128 Decrypt CBC key%(), t$, t$
Math AES128 Decrypt CTR key%(), u$, u$
Print t$ = s$; u$ = s$
