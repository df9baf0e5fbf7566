#Include "../try.inc"

bad$ = "media/README.md"
missing$ = "media/missing"
Try "Play Wav bad$"
Try "Play Mp3 bad$"
Try "Play ModFile bad$"
Try "Play Flac missing$"
Print MM.Info(Sound)
