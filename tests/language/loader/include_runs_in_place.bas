Print "first"
#Include "GREETING"
Greet "third"
