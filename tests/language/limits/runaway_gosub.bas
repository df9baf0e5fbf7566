' test: --error "Too many nested GOSUB"
again: GoSub again
