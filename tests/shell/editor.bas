' Syntax colour, a selection, and the checker's finding in the text and in the status bar.
' test: --prompt --keys '100:type{EDIT "stars"\n},end,end,type{PRNT "done"},2000:click{0,120},shift+down,down,right,3000:shift'
