' Each row is one command, drawing a shape for each element of its arrays.
MODE 7, 16
DIM INTEGER x(5), far(5), y(5), low(5), size(5), ink(5), i
DIM INTEGER counts(2) = (3, 4, 0), px(6) = (10, 40, 25, 60, 100, 110, 70)
DIM INTEGER py(6) = (235, 235, 205, 205, 205, 235, 235)
FOR i = 0 TO 5
  x(i) = 20 + i * 50 : far(i) = x(i) + 30 : size(i) = 8 + i * 2
  ink(i) = RGB(255 - i * 50, 60 + i * 30, i * 50)
NEXT
Row 5 : PIXEL x(), y(), ink()
Row 12 : LINE x(), y(), far(), low(), 1, ink()
Row 48 : BOX x(), y(), 30, size(), 2, RGB(WHITE), ink()
Row 78 : RBOX x(), y(), 30, 24, 8, ink()
Row 132 : CIRCLE x(), y(), size(), 1, 1, RGB(WHITE), ink()
Row 165 : TRIANGLE x(), y(), far(), y(), x(), low(), RGB(WHITE), ink()
POLYGON counts(), px(), py(), RGB(WHITE), ink()

SUB Row top
  FOR i = 0 TO 5 : y(i) = top : low(i) = top + 28 : NEXT
END SUB
