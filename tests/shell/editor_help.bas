' F12 on the second word of a command.
' test: --prompt --keys '100:type{EDIT "new"\nPAGE COPY},f12'
