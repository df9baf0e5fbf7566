' JSON$ follows keys and subscripts. What is missing is empty.
#Include "../try.inc"
Option Escape
Dim doc%(40)
LongString Append doc%(), "{\qlist\q: [1.5, {\qName\q: \qAda\q}, [true, 2e6]], \qnone\q: null}"
Print Json$(doc%(), "list[0]"); " "; Json$(doc%(), "list[1].name"); " "; Json$(doc%(), "list[2][1]")
Print Json$(doc%(), "list[2][0]"); "["; Json$(doc%(), "none"); Json$(doc%(), "list[7].x"); "]"
path$ = "list[1]"
Try "s$ = Json$(doc%(), path$)"
LongString Trim doc%(), 7
Try "s$ = Json$(doc%(), path$)"
