' MKDIR makes no parents, whether or not errors are trapped.
' test: --error "Could not find the path"
#Include "../try.inc"
Try "MkDir " + Chr$(34) + "trapped/inner" + Chr$(34)
Print Mm.Info(Exists Dir "trapped")
MkDir "outer/middle/inner"
