' SORT is stable in both directions, and can work on part of an array.
#Include "../try.inc"
Dim n(4) = (3, -1, 3, 2, -5), from%(4)
Sort n(), from%(), 1 : Math V_Print from%()
Dim p%(4) = (9, 8, 7, 6, 5)
Sort p%(), from%(), , 1, 3 : Math V_Print p%() : Math V_Print from%()
Dim s$(4) Length 2 = ("b", "", "B", "ab", "a")
Sort s$(), , 6
For i = 0 To 4 : Print "[" s$(i) "]"; : Next : Print
Try "Sort p%(), , , 3, 3"
