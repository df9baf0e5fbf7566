' The objects that every method is given: `n` of them on an 800 by 600 field.
'
' Object i has its centre at cx(i), cy(i). As a circle its radius is hw(i). As a
' rectangle it reaches hw(i) to either side and hh(i) up and down. All are whole
' numbers, so edges often just touch, which does not count as a collision.
'
' The including program sets CONST MOST, the largest `n` that it will ask for.

CONST WIDE = 800, HIGH = 600, LARGEST = 14
CONST EVEN = 0, CLUSTERED = 1

DIM INTEGER n, seed
DIM FLOAT cx(MOST), cy(MOST), hw(MOST), hh(MOST)
DIM layoutName$(1) LENGTH 9 = ("even", "clustered")

' From 0 to limit - 1. RND cannot be seeded, and every board should get the same scenes.
FUNCTION Roll(limit AS INTEGER) AS INTEGER
  seed = seed * 48271 MOD 2147483647
  Roll = seed MOD limit
END FUNCTION

' A clustered scene has three heaps, each 160 pixels across and densest in the middle.
SUB MakeScene(count AS INTEGER, layout AS INTEGER, variant AS INTEGER)
  LOCAL INTEGER k, heapX(2), heapY(2)
  n = count
  seed = 12345 + 1000003 * variant
  FOR k = 0 TO 2
    heapX(k) = Roll(WIDE - 160) : heapY(k) = Roll(HIGH - 160)
  NEXT
  FOR k = 1 TO n
    IF layout = EVEN THEN
      cx(k) = Roll(WIDE) : cy(k) = Roll(HIGH)
    ELSE
      cx(k) = heapX(k MOD 3) + Roll(80) + Roll(80)
      cy(k) = heapY(k MOD 3) + Roll(80) + Roll(80)
    ENDIF
    hw(k) = LARGEST - Roll(9) : hh(k) = LARGEST - Roll(9)
  NEXT
END SUB
