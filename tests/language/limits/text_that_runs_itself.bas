e$ = "Eval(e$)" : x$ = "Execute x$"
On Error Ignore
y = Eval(e$)
Print Mm.ErrMsg$
On Error Clear
Execute x$
Print Mm.ErrMsg$
