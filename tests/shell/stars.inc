SUB Report total, rows
  PRINT total \ rows; " in each row"
END SUB
