' Files: letter case, listings, error numbers, and the error state that success clears.
start$ = Cwd$
MkDir "Scratch" : ChDir "SCRATCH"
Print Right$(Cwd$, 8); " "; Right$(Mm.Info(Directory), 9)
Open "b.txt" For Output As #1 : Print #1, "beta"; : Close #1
Copy "B.TXT" To "A.txt"
MkDir "inner"
Print Dir$("*"); " "; Dir$(); " ["; Dir$(); "] "; Dir$("*", Dir)
Print Mm.Info(Exists File "a.TXT"); Mm.Info(Exists File "inner"); Mm.Info(Exists Dir ".\INNER")
Print Len(Mm.Info(Modified "a.txt")); Len(Mm.Info(Modified "none"))
On Error Skip : Rename "a.txt" As "b.txt"
Print Mm.ErrNo;
Kill "a.txt"
Print Mm.ErrNo
Option Error Continue
Open "none/x" For Input As #1
Print Mm.ErrNo
Option Error Abort
Open "COM1:9600" As #2
Print #2, "AT" : Print Loc(#2); Eof(#2)
Close #2
Kill "b.txt" : RmDir "inner" : ChDir start$ : RmDir "scratch"
