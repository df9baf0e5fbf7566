' More lines than the caches hold, some of them while a cached line is still running.
Execute "Many"
Print total; sum
Sub Many
  For i = 1 To 1500
    Execute "Inc total, " + Str$(i)
    Inc sum, Eval(Str$(i) + " * 2")
  Next
End Sub
