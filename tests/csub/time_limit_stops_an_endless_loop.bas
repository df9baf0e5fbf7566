' test: --for 0.05
#Include "hazards.inc"
Print "started"
Spin()
Print "not reached"
