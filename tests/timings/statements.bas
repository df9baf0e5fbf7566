' Single statements, with the times published for a G2 board at 480 MHz, firmware 6.00.00b7.
' Each time is for one pass, less the empty loop. Sources: docs/cost-model.md.
' test: --skip

#INCLUDE "timing.inc"

CONST K1 = 1.5
DIM a%, b% = 7, s%, y%, i%, arr%(1024), arr2%(32, 32), a_name_of_thirty_characters_30%
DIM fx = 1.25, fy, st$, t$ = "eleven long", u$ = "abc"

Start
FOR i% = 1 TO PASSES
NEXT
Finish "empty FOR loop", 0.7, PASSES

Start
FOR i% = 1 TO PASSES
NEXT
baseline = (TIMER - started) * 1000 / PASSES

Start
FOR i% = 1 TO PASSES
  a% = b%
NEXT
Finish "a% = b%", 2.531, PASSES

Start
FOR i% = 1 TO PASSES
  a_name_of_thirty_characters_30% = a_name_of_thirty_characters_30%
NEXT
Finish "30-character names", 6.440, PASSES

Start
FOR i% = 1 TO PASSES
  a% = a% + 1
NEXT
Finish "a% = a% + 1", 3.431, PASSES

Start
FOR i% = 1 TO PASSES
  a% = a% + 1 ' a comment that runs to forty characters
NEXT
Finish "the same with a comment", 3.422, PASSES

Start
FOR i% = 1 TO PASSES
  s% = (s% + i%) AND 65535
NEXT
Finish "s% = (s% + i%) AND 65535", 5.178, PASSES

Start
FOR i% = 1 TO PASSES
  fx = fx * 1.000001 + 0.5
NEXT
Finish "fx = fx * 1.000001 + 0.5", 5.489, PASSES

Start
FOR i% = 1 TO PASSES
  fy = fx
NEXT
Finish "fy = fx", 2.657, PASSES

Start
FOR i% = 1 TO PASSES
  fy = 1.23456789
NEXT
Finish "fy = 1.23456789", 3.271, PASSES

Start
FOR i% = 1 TO PASSES
  fy = K1
NEXT
Finish "fy = K1", 2.659, PASSES

Start
FOR i% = 1 TO PASSES
  y% = arr%(i% AND 1023)
NEXT
Finish "y% = arr%(i% AND 1023)", 7.103, PASSES

Start
FOR i% = 1 TO PASSES
  arr%(i% AND 1023) = y%
NEXT
Finish "arr%(i% AND 1023) = y%", 7.031, PASSES

Start
FOR i% = 1 TO PASSES
  y% = arr2%(i% AND 31, 7)
NEXT
Finish "y% = arr2%(i% AND 31, 7)", 7.526, PASSES

Start
FOR i% = 1 TO PASSES
  fy = ABS(fx)
NEXT
Finish "fy = ABS(fx)", 4.641, PASSES

Start
FOR i% = 1 TO PASSES
  fy = ABS(ABS(ABS(ABS(ABS(fx)))))
NEXT
Finish "fy = ABS(ABS(ABS(ABS(ABS(fx)))))", 10.212, PASSES

Start
FOR i% = 1 TO PASSES
  fy = SIN(fx)
NEXT
Finish "fy = SIN(fx)", 5.237, PASSES

Start
FOR i% = 1 TO PASSES
  st$ = STR$(i%)
NEXT
Finish "st$ = STR$(i%)", 7.383, PASSES

Start
FOR i% = 1 TO PASSES
  st$ = LEFT$(t$, 3)
NEXT
Finish "st$ = LEFT$(t$, 3)", 6.763, PASSES

Start
FOR i% = 1 TO PASSES
  st$ = t$ + u$
NEXT
Finish "st$ = t$ + u$", 4.917, PASSES

Start
FOR i% = 1 TO PASSES
  IF i% AND 1 THEN a% = 1 ELSE a% = 2
NEXT
Finish "IF i% AND 1 THEN a% = 1 ELSE a% = 2", 8.683, PASSES

Start
FOR i% = 1 TO PASSES
  IF i% AND 1 THEN
    a% = 1
  ELSE
    a% = 2
  ENDIF
NEXT
Finish "block IF with ELSE", 7.534, PASSES

Start
FOR i% = 1 TO PASSES
  SELECT CASE 1
    CASE 1
      a% = 1
    CASE 2
      a% = 2
    CASE 3
      a% = 3
    CASE 4
      a% = 4
    CASE 5
      a% = 5
    CASE 6
      a% = 6
    CASE 7
      a% = 7
    CASE 8
      a% = 8
  END SELECT
NEXT
Finish "SELECT CASE, first of eight", 6.695, PASSES

Start
FOR i% = 1 TO PASSES
  SELECT CASE 8
    CASE 1
      a% = 1
    CASE 2
      a% = 2
    CASE 3
      a% = 3
    CASE 4
      a% = 4
    CASE 5
      a% = 5
    CASE 6
      a% = 6
    CASE 7
      a% = 7
    CASE 8
      a% = 8
  END SELECT
NEXT
Finish "SELECT CASE, last of eight", 10.844, PASSES

Start
FOR i% = 1 TO PASSES
  Hollow
NEXT
Finish "empty SUB", 6.913, PASSES

Start
FOR i% = 1 TO PASSES
  y% = Add2%(i%, 3)
NEXT
Finish "y% = Add2%(i%, 3)", 22.406, PASSES

Start
FOR i% = 1 TO PASSES
  TakesMany i%, 2, 3, 4, 5, 6
NEXT
Finish "SUB with six parameters and four LOCALs", 32.850, PASSES

Start
FOR i% = 1 TO PASSES
  ThreeArrays
NEXT
Finish "SUB with three LOCAL arrays", 28.462, PASSES

Start
FOR i% = 1 TO PASSES
  GOSUB out
NEXT
Finish "GOSUB and RETURN", 2.318, PASSES

Inside
END

out:
RETURN

SUB Inside
  LOCAL INTEGER li, la, lb = 7
  LOCAL FLOAT lx = 1.25, ly

  Start
  FOR li = 1 TO PASSES
    la = lb
  NEXT
  Finish "in a SUB: la = lb", 2.717, PASSES

  Start
  FOR li = 1 TO PASSES
    la = b%
  NEXT
  Finish "in a SUB: la = b%", 2.762, PASSES

  Start
  FOR li = 1 TO PASSES
    ly = K1
  NEXT
  Finish "in a SUB: ly = K1", 2.843, PASSES

  Start
  FOR li = 1 TO PASSES
    ly = lx * 1.000001 + 0.5
  NEXT
  Finish "in a SUB: ly = lx * 1.000001 + 0.5", 5.568, PASSES

  Start
  FOR li = 1 TO PASSES
    ly = SIN(lx)
  NEXT
  Finish "in a SUB: ly = SIN(lx)", 5.054, PASSES

  Start
  FOR li = 1 TO PASSES
    la = arr%(li AND 1023)
  NEXT
  Finish "in a SUB: la = arr%(li AND 1023)", 7.280, PASSES
END SUB

SUB Hollow
END SUB

FUNCTION Add2%(m%, n%)
  Add2% = m% + n%
END FUNCTION

SUB TakesMany v1%, v2%, v3%, v4%, v5%, v6%
  LOCAL INTEGER w1, w2, w3, w4
  w1 = v1%
END SUB

SUB ThreeArrays
  LOCAL FLOAT r1(3), r2(3), r3(3)
  r1(1) = 1
END SUB
