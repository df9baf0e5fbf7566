' test: --keys 20:ctrl+c --status 130
#Include "hazards.inc"
Print "started"
InstallHook 1
Pause 10
Print "not reached"
