' The exact pixels of small shapes.
#INCLUDE "probes.inc"
MODE 5, 8
CONST RED = RGB(RED)
CLS : BOX 1, 0, 4, 3, , , RED : PRINT Corner$(6, 4)         ' prints ".####. .#oo#. .####. ......"
CLS : BOX 3, 2, -3, -2 : PRINT Corner$(5, 4)                ' prints "..... .###. .###. ....."
CLS : BOX 0, 0, 3, 1, , , RED : PRINT Corner$(4, 2)         ' prints "ooo. ...."
CLS : BOX 0, 0, 3, 1 : BOX 0, 0, 0, 5 : PRINT Corner$(4, 2) ' prints ".... ...."
CLS : LINE 0, 0, 4, 2 : PRINT Corner$(5, 3)                 ' prints "#.... .##.. ...##"
CLS : LINE 4, 2, 0, 0 : PRINT Corner$(5, 3)                 ' prints "##... ..##. ....#"
CLS : LINE 0, 1, 1, 1, 2 : PRINT Corner$(3, 4)              ' prints "... ##. ##. ..."
CLS : LINE 1, 0, 1, 1, -3 : PRINT Corner$(4, 3)             ' prints "#### #### ...."
CLS : LINE 0, 0, 2, 1, 0 : PRINT Corner$(3, 2)              ' prints "... ..."
CLS : CIRCLE 2, 2, 2, , , , RED : PRINT Corner$(5, 5)       ' prints ".###. #ooo# #ooo# #ooo# .###."
CLS : CIRCLE 0, 0, 0 : PRINT Corner$(2, 2)                  ' prints ".. .."
CLS : TRIANGLE 0, 0, 3, 0, 0, 3, , RED : PRINT Corner$(4, 4) ' prints "#### #o#. ##.. #..."
CLS : PIXEL 0.6, 1.4 : PRINT Corner$(2, 2)                  ' prints ".. .#"
CLS : OPTION Y_AXIS UP : PIXEL 1, 215 : OPTION Y_AXIS DOWN
PRINT Corner$(2, 2)                                         ' prints ".# .."
Refused "ARC 9, 9, 5, 4, 0, 90"                             ' prints "Inner radius < outer"
Refused "ARC 9, 9, 4, 5, 90, 90"                            ' prints "Radials"
Refused "RBOX 0, 0, 9, 9, 2, , -1"                          ' prints "-1 is invalid (valid is 0 to 268435455)"
Refused "LINE 0, 0, 9, 9, 101"                              ' prints "101 is invalid (valid is -100 to 100)"
