' test: --keys 100-460:x
' One byte at 100 ms, then repeats at 300, 350, 400 and 450.
Option Keyboard Repeat 200, 50
Pause 1000
Do : key$ = Inkey$ : Print key$; : Loop Until key$ = ""
Print
