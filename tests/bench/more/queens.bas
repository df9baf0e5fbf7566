' Backtracking through a recursive SUB.
OPTION DEFAULT INTEGER
CONST N = 11
DIM used(N), rising(2 * N), falling(2 * N), found
Place 1
PRINT STR$(found)

SUB Place(row)
  LOCAL c
  IF row > N THEN INC found : EXIT SUB
  FOR c = 1 TO N
    IF used(c) = 0 AND rising(row + c) = 0 AND falling(row - c + N) = 0 THEN
      used(c) = 1 : rising(row + c) = 1 : falling(row - c + N) = 1
      Place row + 1
      used(c) = 0 : rising(row + c) = 0 : falling(row - c + N) = 0
    END IF
  NEXT c
END SUB
