Show 1 : Show 0
Sub Show wordy
  Const K = Choice(wordy, "five", 5), TWICE = K + K
  Print TWICE
End Sub
