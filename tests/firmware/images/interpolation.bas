' IMAGE RESIZE and ROTATE interpolate 8-bit channels and truncate them.
#Include "probe.inc"
RunProbes 8
RunProbes 12
RunProbes 16
RunProbes 32

Sub RunProbes depth
  DrawPatterns depth
  Image Resize 5, 7, 21, 13, 2, 3, 57, 40, 3
  PrintChecksum "enlarge"
  Image Resize 1, 2, 60, 45, 9, 4, 23, 31, 3, 1
  PrintChecksum "reduce, skip"
  Image Rotate 8, 5, 27, 26, 5, 0, 0, 3
  PrintChecksum "rotate 0"
  Image Rotate 12, 6, 35, 30, 4, 2, 119, 3, 1
  PrintChecksum "rotate 119, skip"
  Option Y_Axis Up : Image Rotate 3, 200, 30, 31, 8, 195, 30, 3 : Option Y_Axis Down
  PrintChecksum "Y axis up"
End Sub
