' Merge sort, with a pseudo-random FUNCTION for its data.
n = 20000
Dim a(n), scratch(n)
seed = 1
For pass = 1 To 8
  For i = 1 To n
    a(i) = NextRandom(10000)
  Next i
  MergeSort 1, n
  total = total + a(n \ 2) + a(n \ 3)
Next pass
Print Str$(Int(total))

Function NextRandom(limit)
  seed = (seed * 16807) Mod 2147483647
  NextRandom = seed Mod limit
End Function

Sub MergeSort(low, high)
  Local middle, i, j, k
  If low >= high Then Exit Sub
  middle = Int((low + high) / 2)
  MergeSort low, middle
  MergeSort middle + 1, high
  i = low : j = middle + 1
  For k = low To high
    If j > high Then
      scratch(k) = a(i) : i = i + 1
    ElseIf i > middle Then
      scratch(k) = a(j) : j = j + 1
    ElseIf a(i) <= a(j) Then
      scratch(k) = a(i) : i = i + 1
    Else
      scratch(k) = a(j) : j = j + 1
    EndIf
  Next k
  For k = low To high
    a(k) = scratch(k)
  Next k
End Sub
