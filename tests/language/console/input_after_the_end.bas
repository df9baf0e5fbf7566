' test: --error "in line 2: End of input"
Input a
