' Lines are recorded because the program has this command, however it is spaced.
a = 1
a = 2
Trace  List 2
