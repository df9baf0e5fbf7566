' Expected output: worked out by hand from the firmware 8 manual.
Input "Name " + Str$(2); a$, b$
Input "How " + "many: ", n
Print a$; b$; n
