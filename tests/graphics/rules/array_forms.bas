' Array elements are truncated, the shortest array sets the count, and some forms have oddities.
#INCLUDE "probes.inc"
MODE 5, 8
DIM x(2) = (0.9, 2.9, 4), y(1) = (0.9, 1.9)
PIXEL x(), y() : PRINT Corner$(5, 2)                        ' prints "#.... ..#.."
DIM middle(1) = (2, 50), radius(1) = (3, 3)
CLS : CIRCLE middle(), middle(), radius()
PRINT Corner$(5, 5)                                         ' prints ".###. #...# #...# #...# .###."
DIM near(2) = (0, -1, 3), far(2) = (1, -1, 4)
CLS : TRIANGLE near(), near(), far(), near(), near(), far()
PRINT Corner$(4, 4)                                         ' prints "##.. #... .... ...."
Refused "POLYGON 2, x(), x()"                               ' prints "Invalid number of vertices"
Refused "POLYGON 4, x(), x()"                               ' prints "X Dimensions 2"
Refused "POLYGON 3, x(), y()"                               ' prints "Y Dimensions 1"
