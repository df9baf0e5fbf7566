' A parameter, a loop or an unfinished assignment that outlives its variable reaches no other one.
Sub Element p : Erase a : Dim b(3) : p = 9 : Print b(1) : End Sub
Sub Text1 p$ : Erase s$ : Dim t$ = "kept" : p$ = "lost" : Print t$ : End Sub
Function Swap1() : Erase target : Dim other = 5 : Swap1 = 9 : End Function
Sub Again p : Erase n : Dim n = 7 : Print p : End Sub
Function Churn(p()) : Erase big : Dim big(200000) : End Function
Dim a(3), s$, target, n
Element a(1)
Text1 s$
target = Swap1() : Print other
For i = 1 To 3
  If passes = 0 Then Erase i : Dim late = 5
  Inc passes
Next
Print late
' As on a board, a number that is declared again gets its old address.
Again n
Print passes
' The storage is freed afterwards: these arrays add up to 160 MB.
Dim big(200000)
For j = 1 To 100 : n = Churn(big()) + Churn(big()) : Next
Print "done"
