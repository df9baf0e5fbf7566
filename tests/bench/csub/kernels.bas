' Runs the CSUB that the argument names, and prints its milliseconds and its result.
' test: --skip
#Include "kernels.inc"
Dim Integer result, workspace(131071)
Dim Float start = Timer
Call MM.CmdLine$, result, workspace()
Print Timer - start; " "; result
