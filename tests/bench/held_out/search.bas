' Binary search in a FUNCTION that is passed the array.
DIM table(4095)
FOR i = 0 TO 4095 : table(i) = i * 3 : NEXT i
FOR key = 1 TO 600000
  IF Find(table(), key MOD 12288) >= 0 THEN found = found + 1
NEXT key
PRINT STR$(found)

FUNCTION Find(a(), wanted)
  LOCAL low = 0, high = 4095, middle
  Find = -1
  DO WHILE low <= high
    middle = INT((low + high) / 2)
    IF a(middle) = wanted THEN
      Find = middle : EXIT FUNCTION
    ELSEIF a(middle) < wanted THEN
      low = middle + 1
    ELSE
      high = middle - 1
    END IF
  LOOP
END FUNCTION
