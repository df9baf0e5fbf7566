' test: --keys 100:ctrl+c,300:esc --status 130
Option Break 27
Pause 200
Print Asc(Inkey$); MM.Info(Option Break)
Pause 200
Print "not reached"
