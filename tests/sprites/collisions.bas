' The firmware's collision rules, with sprites of 10x10.
#INCLUDE "../text/expect.inc"
MODE 7
SPRITE READ 1, 0, 0, 10, 10
SPRITE COPY 1, 2, 11
SPRITE INTERRUPT Collided
DIM events, cause

Expect "a hidden sprite's x", SPRITE(X, 1), 10000
Expect "and layer", SPRITE(L, 1), -1
Expect "an empty buffer's width", SPRITE(W, 20), -1
SPRITE SHOW 1, 100, 100, 1
SPRITE SHOW 2, 111, 100, 1
Expect "a gap of one pixel", SPRITE(C, 2), -1
Expect "no cause", SPRITE(S), -1
SPRITE SHOW 2, 110, 100, 1
Expect "touching is enough", SPRITE(C, 2) * 100 + SPRITE(C, 2, 1), 101
Expect "the handler ran for sprite 2", events * 100 + cause, 102
Expect "contact bits on both", SPRITE(T, 1) * 10 + SPRITE(T, 2), 21
SPRITE SHOW 2, 105, 100, 1
Expect "a lasting contact is not news", SPRITE(C, 2) * events, -1
SPRITE SHOW 3, 100, 100, 2
Expect "other layers do not collide", SPRITE(C, 3), -1
SPRITE SHOW 4, 100, 100, 0
Expect "layer 0 meets them all", SPRITE(C, 4), 3
Expect "in number order", SPRITE(C, 4, 3), 3
Expect "shown", SPRITE(N) * 10 + SPRITE(N, 1), 42
FOR n = 5 TO 10 : SPRITE SHOW n, 100, 100, 1 : NEXT
Expect "a list holds seven", SPRITE(C, 10), 7
FOR n = 2 TO 10 : SPRITE HIDE n : NEXT

SPRITE SHOW 1, 310, 230, 1
Expect "flush with the edge", SPRITE(E, 1), 0
SPRITE SHOW 1, 311, -1, 1
Expect "edges crossed", SPRITE(E, 1), 6
Expect "as separate entries", SPRITE(C, 1, 1) * 256 + SPRITE(C, 1, 2), &HF2F4
SPRITE SHOW 1, 312, -2, 1
Expect "reported once", SPRITE(C, 1), -1
SPRITE SHOW 1, 100, 100, 1 : SPRITE SHOW 1, -1, 231, 1
Expect "and again after coming back", SPRITE(C, 1, 1) * 256 + SPRITE(C, 1, 2), &HF1F8

SPRITE SHOW 1, 100, 100, 1 : SPRITE SHOW 2, 130, 60, 1
Expect "distance", SPRITE(D, 1, 2), 50
SPRITE SHOW 2, 60, 100, 1
Expect "bearing", CINT(DEG(SPRITE(V, 1, 2))), 270
Expect "to a hidden sprite", SPRITE(D, 1, 3), -1
SPRITE NEXT 2, 95, 100 : SPRITE MOVE
Expect "a group test's cause", cause, 0
Expect "lists both", SPRITE(C, 0) * 100 + SPRITE(C, 0, 1) * 10 + SPRITE(C, 0, 2), 212
SPRITE MOVE
Expect "two sprites latch", SPRITE(C, 0), -1
SPRITE SHOW 3, 200, 200, 1 : SPRITE MOVE : SPRITE MOVE
Expect "a third clears the latch each time", SPRITE(C, 0), 2
SPRITE HIDE 3 : SPRITE HIDE 2
SPRITE SHOW 2, 200, 100, 0 : SPRITE MOVE : SPRITE NEXT 2, 100, 100 : SPRITE MOVE
Expect "in a group test layer 0 meets only itself", SPRITE(C, 2) * 10 + SPRITE(C, 1), -9

SPRITE SHOW 2, 310, 100, 0 : SPRITE SCROLL 8, 3
Expect "layer 0 wraps by its centre", SPRITE(X, 2), -2
Expect "and scrolls up", SPRITE(Y, 2), 97
Expect "layer 1 stays", SPRITE(X, 1), 100
SPRITE NOINTERRUPT
events = 0 : SPRITE SHOW 3, 100, 100, 1
Expect "no handler", events, 0
PRINT checks%; " checks"

SUB Collided
  INC events : cause = SPRITE(S)
END SUB
