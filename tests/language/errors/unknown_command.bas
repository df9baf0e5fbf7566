' test: --error "in line 4: Unknown command"
On Error Skip : Missing 1 : Print Mm.ErrMsg$
On Error Skip : Play Foo : Print Mm.ErrMsg$
Missing 1
