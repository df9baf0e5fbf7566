' test: --error "Too many nested SUB/FUN"
Print Down(1)
Function Down(n)
  If n Mod 50 = 0 Then Print n
  Down = Down(n + 1)
End Function
