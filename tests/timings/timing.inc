' The stopwatch of the programs in this folder. Each row is printed as
'   published microseconds | measured microseconds | name

CONST PASSES = 4000
DIM FLOAT started, baseline

SUB Start
  started = TIMER
END SUB

' `baseline` is taken off, for the rows that were published without their loop.
SUB Finish(row$, published, count)
  LOCAL FLOAT each = (TIMER - started) * 1000 / count - baseline
  OPTION CONSOLE SERIAL
  PRINT STR$(published, 6, 4); " |"; STR$(each, 7, 5); " | "; row$
END SUB
