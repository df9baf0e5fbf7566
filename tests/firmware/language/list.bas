' LIST PAGES and LIST, which ends the program. The expected output is that of firmware 6.00.00b12.
Option Console Serial
Mode 9, 16
List Pages
List All
Print "not reached"
