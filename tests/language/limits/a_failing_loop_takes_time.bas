' test: --for 0.01
' Time passes even in a loop whose only statement never gets as far as running.
Option Explicit
On Error Ignore
Print "started"
again: missing = 1
GoTo again
