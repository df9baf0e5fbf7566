' Dynamic programming with MAX.
DIM INTEGER best(5000), item, room, weight, worth
FOR item = 1 TO 2000
  weight = item MOD 37 + 3 : worth = (item * 17) MOD 91 + 1
  FOR room = 5000 TO weight STEP -1
    best(room) = MAX(best(room), best(room - weight) + worth)
  NEXT
NEXT
PRINT STR$(best(5000))
