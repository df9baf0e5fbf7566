' Setting the calendar. Weekdays and epochs are from Python's datetime.
#Include "../try.inc"
Date$ = "29/2/24" : Time$ = "23:59:30"
Print DateTime$(Now); " "; Day$(Now); Epoch(Now)
Pause 30500
Print Date$; " "; Time$
Time$ = 3600
Option Milliseconds On
Print Left$(Time$, 9); Len(Time$); Epoch("1969-12-31 23:59:59")
d$ = "1-13-2020 0:0:0"
Try "n = Epoch(d$)"
d$ = "30-02-2024"
Try "Date$ = d$"
