#Include "../try.inc"

Play Sound 1, B, Q, 440, 10
Play Sound 1, B, O
Print MM.Info(Sound)
Try "Play Tone 440, 440"
Try "Play Wav " + Chr$(34) + "missing" + Chr$(34)
Try "Play ModSample 1, 1"
Try "Play Sound 1, X, S, 440"
Try "Play Sound 1, L, S, 0"
Try "Play Sound 1, L, S"
Try "Play Resume"
Try "Play Next"
Play Close
Try "Play Pause"
Try "Play Tone 440, 20001"
Try "Play Volume 101"
