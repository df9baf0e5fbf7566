' A tour of the sound that needs no files: tones, the four voices, noise and speech.
Option Explicit

Const A4 = 440
Dim note, volume

Print "A scale, with PLAY TONE"
Do
  Read note
  Play Tone Pitch(note), Pitch(note), 180
  WaitForSilence
Loop Until note = 15
Data 3, 5, 7, 8, 10, 12, 14, 15

Print "A chord of four waves, with PLAY SOUND"
Play Sound 1, B, S, Pitch(-9) : Pause 300
Play Sound 2, L, T, Pitch(-5) : Pause 300
Play Sound 3, R, W, Pitch(-2), 12 : Pause 300
Play Sound 4, B, Q, Pitch(3), 8 : Pause 900
Play Stop

Print "An explosion: white noise that deepens as it fades"
For volume = 25 To 0 Step -1
  Play Sound 1, B, N, 120 - 4 * volume, volume
  Pause 40
Next
Play Stop

Print "Speech, with PLAY TTS"
Play TTS "Hello. This is the Colour Maximite 2."
WaitForSilence

' The frequency of the note this many semitones above the A of a tuning fork.
Function Pitch(semitones)
  Pitch = A4 * 2 ^ (semitones / 12)
End Function

Sub WaitForSilence
  Do While MM.Info(Sound) <> "OFF" : Pause 5 : Loop
End Sub
