' test: --status 130
MMDebug Break
#MMDebug On
MMDebug "kept"
MMDebug Break
Print "not reached"
