Play Wav "media/album"
Play Previous
Print MM.Info(Track)
Play Next
Play Next
Print MM.Info(Track)
Play Previous
Pause 150
Print MM.Info(Track)
Pause 100
Print MM.Info(Track)
