' Loops, calls, names and literals, with the times published for a G2 board at 480 MHz, firmware
' 6.00.00b7. Each time is for one pass, loop included. Sources: docs/cost-model.md.
' test: --skip

#INCLUDE "timing.inc"

CONST K10 = 10, KPI = 3.14159265
DIM a, b = 4, c = 4, d = 4, i, j, k, n = 20000, q = 5, sx, v10 = 10, vpi = KPI
DIM x(9), y(9), arr(999), ii%, ia%, ib% = 7, ic% = 3
DIM INTEGER rr = 10, gg = 20, bb = 30, v8 = 8
DIM s$, t$ = "first", u$ = "other", f$ = "AddIt"
DIM sixteen_letters1, seventeen_letters, sixteen_letters2
DIM a_name_of_thirty_characters_01, a_name_of_thirty_characters_02
DIM a_name_of_thirty_characters_03

Start
FOR i = 1 TO PASSES
NEXT
Finish "empty FOR loop on a float", 0.777, PASSES

Start
FOR ii% = 1 TO PASSES
NEXT
Finish "empty FOR loop on ii%", 0.73, PASSES

i = 0
Start
DO
  INC i
LOOP UNTIL i >= 20000
Finish "DO, INC i, LOOP UNTIL a literal", 4.842, n

i = 0
Start
DO
  INC i
LOOP UNTIL i >= n
Finish "DO, INC i, LOOP UNTIL a variable", 4.863, n

i = 0
Start
DO WHILE i < 20000
  INC i
LOOP
Finish "DO WHILE a literal, INC i", 4.723, n

i = 0
Start
DO WHILE i < n
  INC i
LOOP
Finish "DO WHILE a variable, INC i", 4.882, n

i = 0
Start
DO
  i = i + 1
LOOP UNTIL i >= 20000
Finish "DO, i = i + 1, LOOP UNTIL", 6.646, n

ii% = 0
Start
DO WHILE ii% < 20000
  INC ii%
LOOP
Finish "DO WHILE on ii%", 5.131, n

Start
FOR j = 1 TO 100
  FOR k = 1 TO 200
  NEXT
NEXT
Finish "nested loops, bare NEXT", 0.840, n

Start
FOR j = 1 TO 100
  FOR k = 1 TO 200
  NEXT k
NEXT j
Finish "nested loops, named NEXT", 1.650, n

Start
FOR i = 1 TO PASSES
  a = b
  b = c
  c = d
NEXT
Finish "three assignments on three lines", 7.866, PASSES

Start
FOR i = 1 TO PASSES
  a = b : b = c : c = d
NEXT
Finish "a = b : b = c : c = d", 7.689, PASSES

Start
FOR i = 1 TO PASSES
  a = b + 10
NEXT
Finish "a = b + 10", 4.441, PASSES

Start
FOR i = 1 TO PASSES
  a = b + K10
NEXT
Finish "a = b + K10", 5.098, PASSES

Start
FOR i = 1 TO PASSES
  a = b + v10
NEXT
Finish "a = b + v10", 4.821, PASSES

Start
FOR i = 1 TO PASSES
  a = b * 3.14159265
NEXT
Finish "a = b * 3.14159265", 5.265, PASSES

Start
FOR i = 1 TO PASSES
  a = b * KPI
NEXT
Finish "a = b * KPI", 4.844, PASSES

Start
FOR i = 1 TO PASSES
  a = b * vpi
NEXT
Finish "a = b * vpi", 4.846, PASSES

Start
FOR i = 1 TO PASSES
  a = b * PI
NEXT
Finish "a = b * PI", 4.418, PASSES

Start
FOR i = 1 TO PASSES
  a = b + c
NEXT
Finish "a = b + c", 4.611, PASSES

Start
FOR i = 1 TO PASSES
  Void
NEXT
Finish "empty SUB", 7.562, PASSES

Start
FOR i = 1 TO PASSES
  AddIt b, c
NEXT
Finish "AddIt b, c", 17.443, PASSES

Start
FOR i = 1 TO PASSES
  CALL f$, b, c
NEXT
Finish "CALL f$, b, c", 20.612, PASSES

Start
FOR i = 1 TO PASSES
  a = FAdd(b, c)
NEXT
Finish "a = FAdd(b, c)", 23.554, PASSES

Start
FOR i = 1 TO PASSES
  GOSUB plus
NEXT
Finish "GOSUB to a = b + c", 6.995, PASSES

Start
FOR i = 1 TO PASSES
  Locals
NEXT
Finish "SUB with three LOCALs", 15.637, PASSES

Start
FOR i = 1 TO PASSES
  sixteen_letters1 = seventeen_letters + sixteen_letters2
NEXT
Finish "names of 16 and 17 letters", 7.860, PASSES

Start
FOR i = 1 TO PASSES
  a_name_of_thirty_characters_01 = a_name_of_thirty_characters_02 + a_name_of_thirty_characters_03
NEXT
Finish "names of 30 characters", 10.499, PASSES

Start
FOR i = 1 TO PASSES
  a = RGB(rr, gg, bb)
NEXT
Finish "a = RGB(rr, gg, bb)", 9.315, PASSES

Start
FOR i = 1 TO PASSES
  ia% = ib% + ic%
NEXT
Finish "ia% = ib% + ic%", 4.957, PASSES

Start
FOR i = 1 TO PASSES
  a = b * c
NEXT
Finish "a = b * c", 4.575, PASSES

Start
FOR i = 1 TO PASSES
  ia% = ib% * ic%
NEXT
Finish "ia% = ib% * ic%", 4.925, PASSES

Start
FOR i = 1 TO PASSES
  a = b / c
NEXT
Finish "a = b / c", 4.647, PASSES

Start
FOR i = 1 TO PASSES
  ia% = ib% \ ic%
NEXT
Finish "ia% = ib% \ ic%", 5.133, PASSES

Start
FOR i = 1 TO PASSES
  a = b ^ 2
NEXT
Finish "a = b ^ 2", 5.314, PASSES

Start
FOR i = 1 TO PASSES
  a = b * b
NEXT
Finish "a = b * b", 4.559, PASSES

Start
FOR i = 1 TO PASSES
  a = SQR(b)
NEXT
Finish "a = SQR(b)", 5.046, PASSES

Start
FOR i = 1 TO PASSES
  a = SIN(b)
NEXT
Finish "a = SIN(b)", 6.038, PASSES

Start
FOR i = 1 TO PASSES
  a = x(5) + y(5)
NEXT
Finish "a = x(5) + y(5)", 7.650, PASSES

Start
FOR i = 1 TO PASSES
  a = x(q) + y(q)
NEXT
Finish "a = x(q) + y(q)", 8.767, PASSES

Start
FOR i = 1 TO PASSES
  a = b
NEXT
Finish "a = b", 3.319, PASSES

Start
FOR i = 1 TO PASSES
  REM a line with nothing but a remark
  a = b
NEXT
Finish "a = b after a REM line", 3.285, PASSES

Start
FOR i = 1 TO PASSES
  IF b < c THEN a = 1
NEXT
Finish "false one-line IF", 6.373, PASSES

Start
FOR i = 1 TO PASSES
  IF b < c THEN
    a = 1
  ENDIF
NEXT
Finish "false block IF", 5.826, PASSES

Start
FOR i = 1 TO PASSES
  IF v8 = 1 THEN
    a = 1
  ELSEIF v8 = 2 THEN
    a = 2
  ELSEIF v8 = 3 THEN
    a = 3
  ELSEIF v8 = 4 THEN
    a = 4
  ELSEIF v8 = 5 THEN
    a = 5
  ELSEIF v8 = 6 THEN
    a = 6
  ELSEIF v8 = 7 THEN
    a = 7
  ELSEIF v8 = 8 THEN
    a = 8
  ENDIF
NEXT
Finish "IF and seven ELSEIFs", 33.595, PASSES

Start
FOR i = 1 TO PASSES
  SELECT CASE v8
    CASE 1
      a = 1
    CASE 2
      a = 2
    CASE 3
      a = 3
    CASE 4
      a = 4
    CASE 5
      a = 5
    CASE 6
      a = 6
    CASE 7
      a = 7
    CASE 8
      a = 8
  END SELECT
NEXT
Finish "SELECT CASE on a variable, last of eight", 12.518, PASSES

Start
FOR i = 1 TO PASSES
  s$ = t$ + u$
NEXT
Finish "s$ = t$ + u$", 5.651, PASSES

Start
FOR i = 1 TO PASSES
  s$ = LEFT$(t$, 3)
NEXT
Finish "s$ = LEFT$(t$, 3)", 7.668, PASSES

Start
FOR i = 1 TO PASSES
  INC a
NEXT
Finish "INC a", 2.349, PASSES

Start
FOR i = 1 TO PASSES
  a = a + 1
NEXT
Finish "a = a + 1", 4.317, PASSES

Start
FOR i = 1 TO PASSES
  INC ia%
NEXT
Finish "INC ia%", 2.672, PASSES

Start
FOR i = 1 TO PASSES
  ia% = ia% + 1
NEXT
Finish "ia% = ia% + 1", 4.497, PASSES

Start
FOR i = 1 TO PASSES
  a=b+c
NEXT
Finish "a=b+c", 4.513, PASSES

Start
FOR i = 1 TO PASSES
  sx = SIN(b) : a = sx * c + sx * d
NEXT
Finish "sx = SIN(b) : a = sx * c + sx * d", 12.129, PASSES

Start
FOR k = 1 TO 4
  FOR j = 0 TO 999
    arr(j) = 1
  NEXT
NEXT
Finish "arr(j) = 1", 5.262, 4000

Start
FOR k = 1 TO 20
  sx = MATH(SUM arr())
NEXT
Finish "MATH(SUM), an element", 0.0178, n

Start
FOR k = 1 TO 20
  MATH SET 1, arr()
NEXT
Finish "MATH SET, an element", 0.0992, n

Start
OnGlobals
Finish "in a SUB: a sum of globals", 4.702, PASSES

Start
OnFloats
Finish "in a SUB: a sum of LOCAL floats", 4.993, PASSES

Start
OnIntegers
Finish "in a SUB: a sum of LOCAL integers", 4.886, PASSES

END

plus:
a = b + c
RETURN

SUB Void
END SUB

SUB AddIt(p1, p2)
  a = p1 + p2
END SUB

FUNCTION FAdd(p1, p2)
  FAdd = p1 + p2
END FUNCTION

SUB Locals
  LOCAL la, lb, lc
END SUB

SUB OnGlobals
  FOR i = 1 TO PASSES
    a = b + c
  NEXT
END SUB

SUB OnFloats
  LOCAL FLOAT li, la, lb, lc
  FOR li = 1 TO PASSES
    la = lb + lc
  NEXT
END SUB

SUB OnIntegers
  LOCAL INTEGER li, la, lb, lc
  FOR li = 1 TO PASSES
    la = lb + lc
  NEXT
END SUB
