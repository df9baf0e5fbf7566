' test: --error "Error in broken.inc line 2: Index out of bounds"
#Include "broken.inc"
