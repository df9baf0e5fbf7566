' test: --error "Error in broken line 2:"
#Include "broken"
