' A program for the other tests to list, run and edit.
' test: --skip
OPTION EXPLICIT
#INCLUDE "stars.inc"
CONST COUNT = 200
DIM i

/*
Each star has a random position.
*/
FOR i = 1 TO COUNT
	PIXEL 400 + RND * 400, RND * 300, RGB(WHITE)
NEXT
PRINT "Drew"; COUNT; " stars"
Report COUNT, 0
