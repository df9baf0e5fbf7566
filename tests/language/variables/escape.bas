Option Escape
Print "a\qb\q\065\&42\\"; Len("\r\n")
Option Escape Off
Print Len("\r\n")
