' A statement follows its arrays through ERASE and DIM, whatever they come back as.
DIM a(2) = (1, 2, 3), b(2) = (10, 20, 30)
Show
ERASE a, b
DIM a(5), b(3)
a(2) = 4 : b(2) = 40
Show
ERASE a, b
DIM a(2)
Show
DIM INTEGER b(2) = (0, 0, 7)
Show
ERASE b
DIM b(2, 2)
Show
ERASE b
b = 1
Show

SUB Show
  ON ERROR CLEAR
  ON ERROR IGNORE
  PRINT a(2) + b(2);
  ON ERROR ABORT
  PRINT MID$(MM.ERRMSG$, INSTR(MM.ERRMSG$, ":") + 1)
END SUB
