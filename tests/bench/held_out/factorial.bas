' The digits of 5000!, four to an element.
DIM digits%(4200)
digits%(0) = 1
FOR n% = 2 TO 5000
  carry% = 0
  FOR i% = 0 TO top%
    t% = digits%(i%) * n% + carry%
    digits%(i%) = t% MOD 10000 : carry% = t% \ 10000
  NEXT i%
  IF carry% THEN top% = top% + 1 : digits%(top%) = carry%
NEXT n%
FOR i% = 0 TO top% : sum% = sum% + digits%(i%) : NEXT i%
PRINT STR$(sum%)
