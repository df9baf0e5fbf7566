' test: --error "in line 4: Only single statements allowed"
Execute "If 1 Then Print " + Chr$(34) + "a:b" + Chr$(34)
Execute ""
Execute "Print 1 : Print 2"
