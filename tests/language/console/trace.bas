Trace On
a = 1 : b = 2
Trace Off
Print
