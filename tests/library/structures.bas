' STRUCT works on whole structures, and on one member of every element of an array.
#Include "../try.inc"
Type player
  name As String Length 7
  score As Integer
End Type
Dim team(2) As player, spare As player, scores%(2) = (30, 10, 20)
team(0).name = "Cy" : team(1).name = "Al" : team(2).name = "Bo"
Struct Insert scores%(), team().score
Struct Sort team().name
Struct Extract team().score, scores%()
Math V_Print scores%()
Print Struct(Find team().name, "Cy"); Struct(Find team().score, 10, 1)
Print Struct(SizeOf "player"); Struct(Offset "player", "score")
Struct Copy team(0) To spare
Struct Swap spare, team(2)
Open "structures.tmp" For Random As #1
Struct Save #1, spare
Struct Clear team()
Seek #1, 1
Struct Load #1, team(1)
Close #1
Kill "structures.tmp"
Print team(2).score
Struct Print team(1)
Try "Struct Clear scores%()"
