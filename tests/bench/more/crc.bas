' Bit operations: a CRC, a bit at a time.
DIM INTEGER crc = &HFFFF, i, k
FOR i = 1 TO 1000000
  crc = crc XOR (i AND 255)
  FOR k = 1 TO 8
    IF crc AND 1 THEN crc = (crc >> 1) XOR &HA001 ELSE crc = crc >> 1
  NEXT
NEXT
PRINT STR$(crc)
