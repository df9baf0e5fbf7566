Input a
Input b
Print a; b
