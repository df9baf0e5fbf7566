If Mm.CmdLine$ = "" Then
  left = 1
  Execute "Run " + Chr$(34) + "RUN_chains_with_a_command_line" + Chr$(34) + ", Mixed case, kept"
EndIf
Print Mm.CmdLine$; left
