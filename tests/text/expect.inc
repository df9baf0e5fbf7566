' Checks against values worked out by hand. Only a mismatch prints anything.
DIM checks%

SUB Expect what$, actual, expected
  INC checks%
  IF actual <> expected THEN PRINT what$; ":"; actual; " should be"; expected
END SUB

SUB ExpectError statement$, message$
  INC checks%
  ON ERROR CLEAR
  ON ERROR IGNORE
  EXECUTE statement$
  LOCAL raised$ = MM.ERRMSG$
  ON ERROR ABORT
  IF INSTR(raised$, message$) = 0 THEN PRINT statement$; ": '"; raised$; "' should be "; message$
END SUB
