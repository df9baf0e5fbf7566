' Collects results, printing each as it comes, and then draws them as bars.

CONST MOST_BARS = 16
CONST INK = RGB(WHITE), FAINT = RGB(96, 96, 128)
DIM INTEGER hue(2) = (RGB(255, 160, 64), RGB(0, 224, 192), RGB(128, 160, 255))

DIM INTEGER bars, barHue(MOST_BARS), barGroup(MOST_BARS), groups
DIM FLOAT barSize(MOST_BARS), longest(MOST_BARS)
DIM barName$(MOST_BARS) LENGTH 40, groupName$(MOST_BARS) LENGTH 76

' The bars of a group share a scale.
SUB AddGroup(title$)
  INC groups
  groupName$(groups) = title$
  PRINT title$
END SUB

SUB AddBar(title$, amount, shade AS INTEGER)
  INC bars
  barName$(bars) = title$ : barSize(bars) = amount
  barHue(bars) = hue(shade) : barGroup(bars) = groups
  longest(groups) = MAX(longest(groups), amount)
  PRINT "  "; LEFT$(title$ + SPACE$(34), 34); Figure$(amount)
END SUB

SUB BeginChart(title$)
  MODE 1, 8
  CLS
  TEXT 400, 14, title$, "CT", 2, 1, INK
END SUB

SUB DrawBars(title$)
  LOCAL INTEGER k, top = 44, pitch = 530 \ (bars + 2 * groups), reach
  BeginChart title$
  FOR k = 1 TO bars
    IF barGroup(k) <> barGroup(k - 1) THEN
      INC top, 2 * pitch
      TEXT 20, top - pitch, groupName$(barGroup(k)), "LM", 4, 1, INK
      LINE 20, top - pitch + 12, 780, top - pitch + 12, 1, FAINT
    ENDIF
    reach = 1
    IF barSize(k) > 0 THEN reach = 1 + 399 * barSize(k) / longest(barGroup(k))
    TEXT 290, top, barName$(k), "RM", 1, 1, INK
    BOX 300, top - 9, reach, 18, 1, barHue(k), barHue(k)
    TEXT 308 + reach, top, FIELD$(Figure$(barSize(k)), 1), "LM", 1, 1, INK
    INC top, pitch
  NEXT
END SUB
