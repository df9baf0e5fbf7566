' The dialect of regular expressions.
' The expected output is that of firmware 6.00.00b12.
Option Console Serial
Find "a"+Chr$(10)+"b", "a.b"
Find "x{y", "{"
Find "x{y", "x{y"
Find "a[b", "[[]"
Find "  a.b ", "[\w-.]+"
Find " a-b ", "[\w-.]+"
Find "a<b", "\<b"
Find "10,", "[{,]"
Find "abaab", "a{2}"
Find "baaa", "ba{,2}"
Find "baaaa", "a{2,3}"
Find "a]b", "]b"
Find "a&b", "[&&]"
Find "an", "\n"
Find "xA", "\x41"
Find "ab", "*b"
Find "a(b", "(b"
Find "ab", "[]b"
Find "a-b", "[-x]"
Find "abc1", "[^a-c]"
Find "a b", "\bb"
Find "a~b", "[~~]"
Find "a1", "[[:digit:]]"

Sub Find text$, pattern$
  Local size
  Print pattern$; Instr(text$, pattern$, size); size
End Sub
