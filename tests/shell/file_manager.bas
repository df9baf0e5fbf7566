' The list, sorted by type, and the question before a file is deleted.
' test: --prompt --keys 100:f1,ctrl+s,ctrl+s,end,ctrl+k
