' test: --keys 100:a,200:shift+a,300:up,400:f1,500:enter,700:enter,800:comma
Collect
Option CRLF CR
Collect

Sub Collect
  Pause 600
  Do
    key$ = Inkey$
    If key$ = "" Then Exit Do
    Print Asc(key$);
  Loop
  Print
End Sub
