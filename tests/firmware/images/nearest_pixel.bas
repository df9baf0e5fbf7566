' The fast forms of IMAGE round their steps down, and the warps have perspective.
#Include "probe.inc"
RunProbes 8
RunProbes 12
RunProbes 16

Sub RunProbes depth
  DrawPatterns depth
  Image Resize_Fast 4, 4, 20, 15, 2, 1, 60, 45, 3
  PrintChecksum "triple"
  Image Resize_Fast 4, 9, 20, 14, 2, 3, 20, 42, 3, 1
  PrintChecksum "same width"
  Image Rotate_Fast 8, 10, 30, 31, 20, 9, 90, 3
  PrintChecksum "rotate 90"
  Image Rotate_Fast 0, 9, 41, 28, 3, 12, -37.5
  PrintChecksum "rotate in place"
  Image Warp_H 10, 16, 25, 14, 3, 15, 5, 58, 2, 42, 3
  PrintChecksum "warp H"
  Image Warp_V 9, 7, 29, 31, 1, 2, 50, 25, 45, 11, 3, 1
  PrintChecksum "warp V, skip"
  Image Warp_V 9, 7, 29, 31, 1, 2, 50, 25, 3, 11, 3
  PrintChecksum "one strip"
End Sub
