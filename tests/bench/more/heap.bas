' Heapsort, with a SUB that swaps two elements.
OPTION DEFAULT INTEGER
CONST N = 5000
DIM v(N), seed = 3
FOR pass = 1 TO 40
  FOR i = 1 TO N : seed = (seed * 1103515245 + 12345) MOD 65536 : v(i) = seed : NEXT
  FOR i = N \ 2 TO 1 STEP -1 : Sift i, N : NEXT
  FOR i = N TO 2 STEP -1
    Exchange v(1), v(i)
    Sift 1, i - 1
  NEXT
  total = total + v(1000)
NEXT
PRINT STR$(total)

SUB Sift(first, last)
  LOCAL root = first, child
  DO WHILE root * 2 <= last
    child = root * 2
    IF child < last THEN
      IF v(child) < v(child + 1) THEN child = child + 1
    END IF
    IF v(root) >= v(child) THEN EXIT DO
    Exchange v(root), v(child)
    root = child
  LOOP
END SUB

SUB Exchange(a, b)
  LOCAL t = a
  a = b : b = t
END SUB
