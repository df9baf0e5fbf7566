Dim a%(1) = (&H44434241, 0)
Open "three.dat" For Output As #1
Memory Print #1,3,a%()
Close #1
Print Mm.Info(FileSize "three.dat")
