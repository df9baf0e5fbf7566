' Completion, LIST, a program that fails in an include, its locals, history and the status line.
' test: --prompt --keys '100:shift+f5,type{LIST "st\tb\t\n*stars\n? total\nHELP CHR$\npa\t},esc,up,up'
